import json
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from parlour.arcade.backups.copies import copy
from parlour.arcade.backups.restoring import restore
from parlour.chain.keys import Key
from parlour.core.errors import ParlourError, Refusal
from parlour.games import pots, tanks
from parlour.sdk.account import Account
from parlour.sdk.home import Session
from tests.support.arcades import Hosted, run, started_battle
from tests.support.inboxes import Device


def a_battle(*accounts, **settings):
    return started_battle(accounts, points=5, epoch=10**5, **settings)


def command_of(account, hosted):
    return lambda *arguments: run("account", *arguments, url=hosted.url, PARLOUR_KEY=account.key.secret.hex())


def test_a_lent_seat_plays_one_room_spends_no_chip_and_can_be_taken_back(hosted):
    ann, bob = hosted.player("ann"), hosted.player("bob")
    game, _ = a_battle(ann, bob, secret=True)
    other, _ = a_battle(ann, bob)
    command = command_of(ann, hosted)
    assert "no seat" in command_of(hosted.player("cy"), hosted)("lend", "tanks", 1).stderr
    link = json.loads(command("lend", "tanks", game.id, "--lasts", "2h", "--json").stdout)["link"]
    given = dict(parse_qsl(urlsplit(link).fragment))
    key, session = Key.parse(given.pop("seat")), Session(given.pop("of"), ann.connection.deployment.id, given)
    friend = tanks.Tanks(Account(ann.connection, key, session), game.id)
    assert [loan["player"] for loan in hosted.get(game.topic)["loans"]] == [ann.player]

    friend.shoot(bob.player)
    friend.say("Ann is away")
    for attempt in (
        lambda: friend.act(tanks.Donate(1)),
        lambda: friend.act(tanks.PostBounty(bob.player, until=5, amount=1)),
        lambda: tanks.Tanks(friend.account, other.id).shoot(bob.player),
        lambda: friend.account.publish(game.topic, "loan", ""),
        lambda: friend.account.publish("arcade", "forget", ""),
    ):
        with pytest.raises(ParlourError):
            attempt()
    assert ann.chips() == 10_000

    assert command("take-back", "tanks", game.id).returncode == 0
    assert hosted.get(game.topic)["loans"] == []
    for attempt in (lambda: friend.shoot(bob.player), lambda: friend.say("still here")):
        with pytest.raises(Refusal):
            attempt()


def test_a_seat_is_not_lent_where_each_move_takes_a_deposit(hosted):
    ann = hosted.player("ann")
    table = pots.Pots.create(ann, pots.Settings(sealed=True, duration=600))
    table.allocate(1, 100)
    refused = command_of(ann, hosted)("lend", "pots", table.id)
    assert refused.returncode != 0
    assert "takes a deposit" in refused.stderr
    assert hosted.get(table.topic)["loans"] == []


def test_a_player_gets_their_data_and_can_have_it_deleted_for_good(tmp_path, service):
    data, own = tmp_path / "data", ("Annabel", "my own words", "My own title", service.url)
    with Hosted(data, bots=False) as hosted:
        hosted.arcade.post.push.added_services = [service.url]
        ann, bob = hosted.player("Annabel"), hosted.player("bob")
        game, others = a_battle(ann, bob)
        Device(service).subscribe(ann)
        game.say("my own words")
        game.set_title("My own title")
        others.say("bob's words")
        others.say("psst", to=ann.player)
        copy(data, tmp_path / "backup")
        command = command_of(ann, hosted)

        held = command("download").stdout
        assert all(text in held for text in own) and "bob's words" not in held
        assert (len(json.loads(held)["messages_to_you"]), json.loads(held)["rooms"]) == (1, ["tanks/1"])
        assert httpx.get(f"{hosted.url}/api/players/{ann.player}/data").status_code in (401, 403)

        assert "stay on the chain" in command("forget", "--yes").stdout
        for record in json.loads(held)["records"]:
            httpx.post(f"{hosted.url}/api/records", json=record)
        stored = b"".join(path.read_bytes() for path in data.glob("records.sqlite*"))
        assert not any(text.encode() in stored for text in own)
        assert [each.text for each in others.messages()] == ["bob's words", "psst"]
        assert "Annabel" not in json.dumps(hosted.get(game.topic))
        game.shoot(bob.player)
        hosted.player("Annabel")
    restore(tmp_path / "backup", data)
    with Hosted(data, bots=False) as hosted:
        assert ann.player not in hosted.arcade.records.names
