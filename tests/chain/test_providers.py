"""Providers and relays that fail, each in its own way."""

import time
from itertools import cycle

import pytest

from parlour.chain import drand, provider, retries
from parlour.chain.logs import LogReader, Mark
from parlour.chain.provider import Provider
from parlour.core.errors import QuotaSpent, Refusal, Unavailable
from tests.support.arcades import free_port
from tests.support.servers import serving

SIGNATURE = {"signature": f"{1:064x}{2:064x}"}


def error(message, code=-32000):
    return {"jsonrpc": "2.0", "id": 1, "error": {"code": code, "message": message}}


@pytest.mark.parametrize(
    "answer",
    [
        (429, error("Monthly capacity limit exceeded.", 429)),
        (429, "Monthly capacity limit exceeded. Visit the dashboard."),
        (200, error("daily request count exceeded, request rate limited", -32005)),
        (402, {}),
    ],
)
def test_a_spent_quota_is_named_at_once(answer):
    asked = []
    with serving(lambda request: asked.append(request) or answer) as url, pytest.raises(QuotaSpent):
        Provider(url).request("eth_chainId")
    assert len(asked) == 1


@pytest.mark.parametrize(
    "answer",
    [
        (200, error("quota exceeded")),
        (429, error("Quota exceeded for requests per minute", 429)),
        (429, error("Your app has exceeded its compute units per second capacity", 429)),
        (429, ""),
    ],
)
def test_a_limit_by_the_minute_is_waited_out(answer):
    answers = [(200, {"result": "0x1"}), answer, answer]
    with serving(lambda request: answers.pop()) as url:
        assert Provider(url).request("eth_chainId") == "0x1"


@pytest.mark.parametrize("failure", ["time-out", 502, 504])
def test_a_wide_range_of_logs_that_fails_is_narrowed(failure, monkeypatch):
    monkeypatch.setattr(provider, "TIMEOUT", 0.2)
    covered = []

    def node(request):
        query = request["params"][0]
        if request["method"] == "eth_getBlockByNumber":
            return 200, {"result": {"number": query, "hash": query, "timestamp": "0x1"}}
        blocks = range(int(query["fromBlock"], 16), int(query["toBlock"], 16) + 1)
        if len(blocks) > 2000:
            time.sleep(0.3 if failure == "time-out" else 0)
            return (504 if failure == "time-out" else failure), ""
        covered.extend(blocks)
        return 200, {"result": []}

    with serving(node) as url:
        reader = LogReader(Provider(url), {"address": ["0x" + "ab" * 20]}, final=False)
        _, reached = reader.read_a_part(Mark(0, ""), Mark(5032, "0x"))
    assert (reached.number, covered) == (5000, list(range(1, 5001)))


def network():
    return {"hash": "ab", "genesis_time": int(time.time()) - 1000, "period": 1}


def test_a_dead_or_stale_relay_stalls_no_draw():
    with serving(lambda path: (404, {})) as stale, serving(lambda path: (200, SIGNATURE)) as sound:
        relays = drand.Relays(network(), [f"http://127.0.0.1:{free_port()},{stale}", sound])
        assert {relays.signature(5) for _ in range(10)} == {(1, 2)}
        assert relays.trouble is None


def test_a_round_that_is_not_out_differs_from_relays_that_are_down():
    with serving(lambda path: (425, {})) as early, serving(lambda path: (500, {})) as broken:
        assert drand.Relays(network(), [early]).signature(2000) is None
        relays = drand.Relays(network(), [f"{broken}/my-api-key", f"http://127.0.0.1:{free_port()}"])
        with pytest.raises(Unavailable, match="relays are down"):
            relays.signature(5)
    assert "HTTP 500" in relays.trouble and "my-api-key" not in relays.trouble


def test_a_deployment_of_an_earlier_release_has_every_public_relay():
    relays = drand.Relays(drand.EVMNET | {"relay": "https://api.drand.sh"})
    assert sorted(relays._in_the_order_to_ask()) == sorted(drand.PUBLIC_RELAYS)


def test_a_retry_inside_another_leaves_its_errors_to_that_one():
    failures, tried = [Refusal, retries.NodeIsBehind, retries.NodeIsBehind], []

    def inner():
        tried.append("inner")
        if failures:
            raise failures.pop(0)

    def outer():
        tried.append("outer")
        retries.retry(inner)

    retries.retry(outer, Refusal, seconds=0)
    assert tried == ["outer", "inner"] * 4


def test_a_long_read_inside_a_retry_outlasts_a_provider_that_throttles_every_other_request():
    answers, refusals = cycle([(429, ""), (200, {"result": "0x1"})]), [Refusal]

    def read():
        if refusals:
            raise refusals.pop()
        return [node.request("eth_blockNumber") for _ in range(5)]

    with serving(lambda request: next(answers)) as url:
        node = Provider(url)
        assert retries.retry(read, Refusal, seconds=0) == ["0x1"] * 5
