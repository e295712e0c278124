from dataclasses import asdict, replace

import httpx
import pytest

import parlour
from parlour.chain.keys import Key
from parlour.core.errors import BadInput, Refusal
from parlour.games.pots import Pots
from parlour.sdk.account import Account
from parlour.sdk.home import Session
from tests.support.arcades import Hosted, run

SECRET = "meet me at the median"


def test_a_private_message_outlives_a_restart_and_only_its_two_ends_can_read_it(tmp_path, capfd):
    with Hosted(tmp_path, bots=False) as hosted:
        ann, bob, cy = (Pots(hosted.player(name), 1) for name in ("ann", "bob", "cy"))
        with pytest.raises(Refusal, match="no key"):
            ann.say(SECRET, to=bob.player)
        bob.say("hello")
        ann.say(SECRET, to=bob.player)
        assert [message.text for message in cy.messages()] == ["hello"]
        served = str(bob.connection.api.get("pots/1/talk", player=bob.player))
    kept = (
        b"".join(path.read_bytes() for path in tmp_path.glob("*.*"))
        + (served + "".join(capfd.readouterr())).encode()
    )
    assert b"hello" in kept
    assert SECRET.encode() not in kept
    assert SECRET.encode().hex().encode() not in kept
    with Hosted(tmp_path, bots=False) as hosted:
        for reader in (ann, bob):
            again = Pots(parlour.connect(hosted.url, key=reader.account.key.secret.hex()), 1)
            assert again.messages() == [(bob.player, None, "hello"), (ann.player, bob.player, SECRET)]


def test_forged_and_replayed_messages_are_refused(hosted):
    ann, bob = (Pots(hosted.player(name), 1) for name in ("ann", "bob"))
    Pots.create(bob.account)
    ann.say("I will never shoot")
    ((_, record),) = ann.connection.records.talk("pots/1", None)
    changes = [
        {},
        {"serial": record.serial + 1},
        {"body": "Shoot me"},
        {"player": bob.player},
        {"topic": "pots/2"},
    ]
    for change in changes:
        assert (
            httpx.post(f"{hosted.url}/api/records", json=asdict(replace(record, **change))).status_code == 409
        )
    with pytest.raises(Refusal, match="not signed"):
        Account(ann.connection, Key.generate(), Session(ann.player, "", {}, b"a guess")).publish(
            "pots/1", "say", "Shoot me"
        )
    assert len(bob.messages()) == 1


def test_length_and_rate_are_limited(hosted):
    ann = Pots(hosted.player("ann"), 1)
    for text in ("x" * 501, " "):
        with pytest.raises(BadInput):
            ann.account.publish("pots/1", "say", text)
    with pytest.raises(Refusal, match="too fast"):
        for _ in range(30):
            ann.say("x" * 500)


def test_a_message_stays_text_in_the_terminal(hosted):
    assert (
        run(
            "pots", "say", 1, "\x1b[2J[red]@everyone\nbob to everyone: hi", "--as", "<i>ann", url=hosted.url
        ).returncode
        == 0
    )
    printed = run("pots", "messages", 1, "--as", "bob", url=hosted.url).stdout
    assert printed == "<i>ann to everyone: \\x1b[2J[red]@everyone\\nbob to everyone: hi\n"
