import json
from dataclasses import asdict, replace

import httpx
import pytest

from parlour.chain.keys import Key
from parlour.core.errors import BadInput, Refusal
from parlour.games.pots import Pots
from tests.support.arcades import Hosted


def messages(response):
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, fields[name] = line.partition(": ")
        elif "id" in (message := fields):
            fields = {}
            yield message["id"], json.loads(message["data"])
        else:
            fields = {}


def first_message(hosted, topic, last_id=None):
    headers = {"Last-Event-ID": last_id} if last_id else {}
    with httpx.stream("GET", f"{hosted.url}/api/{topic}/events", headers=headers) as response:
        return next(messages(response))


def test_the_stream_resumes_from_a_known_id_and_starts_again_from_an_unknown_one(hosted):
    table = Pots.create(hosted.player("ann"))
    hosted.get(table.topic, block=table.receipt.block)
    with httpx.stream("GET", f"{hosted.url}/api/pots/2/events") as response:
        stream = messages(response)
        assert next(stream)[1]["whole"]
        table.allocate(1, 100)
        last_id, message = next(stream)
    assert last_id.startswith(hosted.node.journal.header(table.receipt.block)["hash"])
    assert (message["pots"][0], message["names"]) == (200, {table.player: "ann"})

    table.fund(1)
    table.fund(2)
    hosted.get(table.topic, block=table.receipt.block)
    resumed = first_message(hosted, "pots/2", last_id)[1]
    assert ([note["kind"] for note in resumed["notes"]], resumed["whole"]) == (["fund", "fund"], False)
    unknown = first_message(hosted, "pots/2", f"0x{'0' * 64}:1")[1]
    assert (len(unknown["notes"]), unknown["whole"], unknown["pool"]) == (4, True, 3)


def test_a_preview_tells_the_outcome_or_the_refusal_and_changes_nothing(hosted):
    def preview(**action):
        body = {"player": Key(b"a" * 32).address.lower(), "actions": [{"do": "allocate"} | action]}
        return httpx.post(f"{hosted.url}/api/pots/1/preview", json=body)

    assert preview(pot=5, amount=100).json()["view"]["winning"] == [5]
    assert (no := preview(pot=5, amount=1)).status_code == 409
    assert no.json() == {"error": "Bids are 100 to 200 chips now.", "code": "bid_out_of_range"}
    assert preview(pot="five", amount=1).status_code == 400
    assert hosted.get("pots/1")["pots"] == [100] * 5


@pytest.mark.parametrize(
    ("path", "status"), [("pots/7", 404), ("pots/7/events", 404), ("chess", 404), ("pots/x", 400)]
)
def test_errors_are_sentences(hosted, path, status):
    response = httpx.get(f"{hosted.url}/api/{path}")
    assert response.status_code == status
    assert response.json()["error"].endswith(".")


def test_the_fixed_routes_are_in_the_openapi_file(hosted):
    paths = httpx.get(f"{hosted.url}/openapi.json").json()["paths"]
    assert {"/api/health", "/api/pots", "/api/pots/{id}", "/api/pots/{id}/events", "/rpc"} <= paths.keys()


def test_a_name_is_unique_signed_and_printable(hosted):
    ann, bob = hosted.player("Ann"), hosted.player("Bob")
    for name in ("ANN", "\uff21nn", "Rex (bot)"):
        with pytest.raises(Refusal):
            bob.rename(name)
    for name in ("", " x", "x" * 33, "a\x1b[2J", "a\u202eb"):
        with pytest.raises(BadInput):
            bob.rename(name)
    old = next(record for record in ann.connection.records.find("arcade", "name") if record.body == "Ann")
    ann.rename("Anne")
    for record in (
        old,
        replace(old, body="Mallory", serial=2**52),
        replace(old, player=bob.player, serial=2**52),
    ):
        assert httpx.post(f"{hosted.url}/api/records", json=asdict(record)).status_code == 409
    assert set(ann.connection.names().values()) == {"The house", "Anne", "Bob"}


@pytest.mark.parametrize(("trusted", "seen"), [((), "127.0.0.1"), (("127.0.0.1",), "127.9.9.9")])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(tmp_path, trusted, seen):
    with Hosted(tmp_path, bots=False, trusted_proxies=trusted) as hosted:
        httpx.post(
            f"{hosted.url}/rpc", json={"method": "eth_chainId"}, headers={"X-Forwarded-For": "127.9.9.9"}
        )
        assert list(hosted.arcade.chain._gateway._requests_by_address._left) == [seen]
