import socket
import sys
from contextlib import suppress

import httpx
import pytest

from parlour.admission import connections, guard, limits
from parlour.admission.meter import Rate
from parlour.games.pots import Pots
from tests.support.arcades import Hosted, eventually

HEALTH = b"GET /api/health HTTP/1.1\r\n\r\n"
STREAM = b"GET /api/pots/1/events HTTP/1.1\r\n\r\n"
CHUNKED = b"POST /rpc HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("data"), bots=False, trusted_proxies=["127.0.1.0/24"]) as hosted:
        yield hosted


def dial(hosted, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", httpx.URL(hosted.url).port), 20, (source, 0))


def until_closed(hosted, sent, source="127.0.0.1"):
    received = b""
    with dial(hosted, source) as line, suppress(ConnectionError):
        line.sendall(sent)
        while more := line.recv(65536):
            received += more
    return received


def test_a_large_head_is_explained_and_a_large_body_is_not_taken_for_one(hosted):
    refused = httpx.get(f"{hosted.url}/api/health", headers={"Cookie": "x" * 80_000})
    assert (refused.status_code, "64 kB" in refused.json()["error"]) == (431, True)
    with httpx.Client(headers={"Cookie": "x" * 40_000}) as client:
        for _ in range(3):
            call = {"method": "eth_chainId", "padding": "x" * 200_000}
            assert client.post(f"{hosted.url}/rpc", json=call).json()["result"]


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        (b"GET /", b"x"),
        (b"GET / HTTP/1.1\r\n", b"a: b\r\n"),
        (CHUNKED + b"0\r\n", b"trailer: b\r\n"),
        (STREAM, HEALTH),
    ],
)
def test_what_never_ends_is_cut_off(hosted, start, repeated):
    with dial(hosted) as line, pytest.raises(ConnectionError):
        line.sendall(start + repeated * (20_000_000 // len(repeated)))
    assert hosted.get("health")["ok"]


def test_of_requests_sent_together_the_first_is_answered_and_the_connection_closed(hosted):
    received = until_closed(hosted, HEALTH * 3)
    assert (received.count(b"200 OK"), b"connection: close" in received) == (1, True)


def test_a_request_that_stalls_is_dropped_and_a_stream_is_not(hosted, monkeypatch):
    table = Pots(hosted.player("ann"), 1)
    monkeypatch.setattr(connections, "SECONDS_TO_ARRIVE", 1)
    with httpx.stream("GET", f"{hosted.url}/api/pots/1/events", timeout=20) as stream:
        for sent in (b"", b"GET /api/hea", CHUNKED):
            assert until_closed(hosted, sent) == b""
        table.fund(1)
        assert any('"fund"' in line for line in stream.iter_lines())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_an_address_has_only_so_many_connections_unless_it_is_the_proxy(hosted, monkeypatch):
    def served(source):
        return b"200 OK" in until_closed(hosted, b"GET /api/health HTTP/1.0\r\n\r\n", source)

    monkeypatch.setattr(connections, "MOST_CONNECTIONS_PER_ADDRESS", 1)
    with dial(hosted, "127.0.0.2"), dial(hosted, "127.0.1.1"):
        assert b"too many connections" in until_closed(hosted, b"", "127.0.0.2")
        assert served("127.0.0.3")
        assert served("127.0.1.1")
    eventually(lambda: served("127.0.0.2"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_a_flood_waits_and_is_then_refused_while_a_player_is_served(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORK_BY_ADDRESS", Rate(per_second=0.001, burst=10))
    monkeypatch.setattr(guard, "MOST_WAITING", 1)
    with Hosted(tmp_path, bots=False) as hosted:
        flood = httpx.Client(base_url=hosted.url, transport=httpx.HTTPTransport(local_address="127.0.0.2"))
        for _ in range(3):
            assert flood.get("/api/contracts/Tanks").is_success, "an address that is alone is not held back"
        assert hosted.get("health")["ok"]
        assert flood.get("/api/contracts/Tanks").is_success
        with pytest.raises(httpx.ReadTimeout):
            flood.post("/rpc", json={"method": "eth_chainId"}, timeout=0.5)
        assert flood.get("/api/health").json()["code"] == "too_many_requests"
        assert hosted.get("health")["ok"]
