"""A session key holds only its own power."""

import json

import httpx
import pytest

import parlour
from parlour.chain.keys import Key
from parlour.core.errors import BadInput, OtherRoom, Refusal
from parlour.games import pots, tanks, tictactoe
from parlour.games.tanks.secret import prover
from parlour.sdk.home import home
from parlour.sdk.signer import RECORD_KEY
from parlour.sdk.talk import BOX
from tests.support.arcades import Hosted, eventually, run, session_of
from tests.support.matches import LAYOUT, X_WINS
from tests.support.releases import unpack_home


def account(hosted, line):
    return run("account", *line.split(), url=hosted.url)


def secret_game(ann, bob):
    game = tanks.Tanks.create(ann, tanks.Settings(seats=2, size=2, points=3, epoch=3600, secret=True))
    game.join()
    tanks.Tanks(bob, game.id).join()
    eventually(lambda: game.room().started)
    tanks.Tanks(bob, game.id).give(ann.player, points=2)
    return game


def test_its_file_opens_its_own_room_s_secrets_and_talk_and_no_other(hosted):
    ann, bob = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob"))
    own, later = secret_game(ann, bob), secret_game(ann, bob)
    own.messages()
    tanks.Tanks(bob, own.id).say("before", to="ann")
    assert account(hosted, f"session tanks helper --allowance 0 --room {own.id} --as ann").returncode == 0
    hosted.order("invite", detail="plum-tuesday")
    kept = (home() / "keys/helper.json").read_text()
    hidden = [ann.secret(purpose) for purpose in (BOX, RECORD_KEY, prover.purpose_of_the_key(later.id))]
    assert not any(
        each.hex() in kept for each in (ann.key.secret, ann.key.seed(ann.connection.deployment.id), *hidden)
    )

    helper = parlour.connect(hosted.url, name="helper")
    here, there, bob_here = (
        tanks.Tanks(helper, own.id),
        tanks.Tanks(helper, later.id),
        tanks.Tanks(bob, own.id),
    )
    assert [game.room().tanks[ann.player].sealed for game in (here, there, later)] == [2, 0, 2]
    here.give(bob.player, points=1)
    here.say("hello")
    here.say("psst", to="bob")
    bob_here.say("during", to="ann")
    assert [message.text for message in here.messages()] == ["hello", "psst", "during"]
    for reader in (own, bob_here):
        assert [message.text for message in reader.messages()] == ["before", "hello", "psst", "during"]
    for overreach in (lambda: there.say("hi"), there.messages, lambda: helper.rename("pwned"), there.upgrade):
        with pytest.raises(Refusal):
            overreach()
    assert "plum" not in helper.connection.api.link("")

    assert account(hosted, "revoke tanks helper --as ann").returncode == 0
    bob_here.say("after", to="ann")
    with pytest.raises(Refusal):
        here.messages()
    here.connection.records = hosted.arcade.records  # As if the host had handed the messages over.
    assert "after" not in [message.text for message in here.messages()]
    assert [message.text for message in own.messages()][1:] == ["hello", "psst", "during", "after"]


def test_it_proposes_and_reveals_covered_cells_in_its_own_match(hosted):
    ann, bob, cy, key = *map(hosted.player, ("ann", "bob", "cy")), Key.generate()
    match = tictactoe.TicTacToe.create(ann, tictactoe.Settings((hosted.insider().player,)))
    players = [match, tictactoe.TicTacToe(bob, match.id)]
    for player in players:
        player.join()
    for number, cell in enumerate(X_WINS):
        players[number % 2].play(*cell)
    cy.authorize(tictactoe.GAME, key.address, seconds=600, allowance=50, room=match.id)
    with pytest.raises(Refusal, match="lacks the player's secrets"):
        tictactoe.TicTacToe(session_of(cy, key, tictactoe.GAME, match.id + 1), match.id).propose(
            LAYOUT, keeper=False
        )
    tictactoe.TicTacToe(session_of(cy, key, tictactoe.GAME, match.id), match.id).propose(LAYOUT, keeper=False)
    assert list(match.room().contest().proposals) == [cy.player]


def test_it_covers_one_room_unless_asked_otherwise_and_one_edition_even_then():
    with Hosted(unpack_home("0.2.0"), bots=False) as hosted:
        ann, key = parlour.connect(hosted.url, name="ann"), Key.generate()
        refused = account(hosted, "session pots helper --allowance 5 --as ann")
        assert (
            refused.returncode == 2
            and "--room" in refused.stderr
            and not (home() / "keys/helper.json").exists()
        )
        with pytest.raises(BadInput, match="--all-rooms"):
            ann.authorize(pots.GAME, key.address, seconds=60, allowance=5)
        table, other = (pots.Pots.create(ann) for _ in range(2))
        ann.authorize(pots.GAME, key.address, seconds=60, allowance=5, room=table.id)
        with pytest.raises(OtherRoom):
            pots.Pots(session_of(ann, key), other.id).fund(1)
        ann.authorize(pots.GAME, key.address, seconds=60, allowance=5, all_rooms=True)
        pots.Pots(session_of(ann, key), other.id).fund(5)
        with pytest.raises(Refusal, match="may not act for that player"):
            pots.Pots(session_of(ann, key), 1).fund(1)


def test_a_stored_one_still_plays_and_its_owner_is_told_what_it_can_read(hosted):
    ann, key = parlour.connect(hosted.url, name="ann"), Key.generate()
    ann.authorize(pots.GAME, key.address, seconds=600, allowance=5, all_rooms=True)
    pots.Pots(ann, 1).messages()
    deployment, path = hosted.arcade.deployment.id, home() / "keys/old.json"
    session = {"player": ann.player, "seed": ann.key.seed(deployment).hex(), "deployment": deployment}
    path.write_text(json.dumps({"format": 1, "name": "old", "secret": key.secret.hex(), "session": session}))
    for line in (
        "pots fund 1 --amount 1 --as old",
        "pots say 1 hello --as old",
        "account list",
        "account show --as ann",
    ):
        done = run(*line.split(), url=hosted.url)
        assert done.returncode == 0 and "private messages, secret points and covered cells" in done.stderr
    assert account(hosted, "session pots old --allowance 5 --room 1 --as ann").returncode == 0
    assert session["seed"] not in path.read_text() and key.secret.hex() in path.read_text()
    assert httpx.get(f"{hosted.url}/api/pots/1").json()["pool"] == 1
