"""What a host stored with a release opens whole."""

import json
import signal
import subprocess
import sys

import pytest

import parlour
from parlour.chain import editions
from parlour.chain.deployment import Contracts
from parlour.core.errors import NotInvited
from parlour.core.game.plan import plan_opening
from parlour.games import pots, tanks, tictactoe
from parlour.kit import Opening
from tests.support.arcades import Hosted, eventually
from tests.support.releases import unpack_home

# Dies by SIGKILL just after the nth of the writes that an upgrade makes: a block, the identity or a migration.
DYING = """
import os, signal, sys
from parlour.embedded import folder, journal, state
from parlour.storage.database import Database

left = int(sys.argv.pop(1))

def then_die(write):
    def written(*args, **options):
        global left
        result = write(*args, **options)
        left -= 1
        if not left:
            os.kill(os.getpid(), signal.SIGKILL)
        return result
    return written

journal.Journal.commit = then_die(journal.Journal.commit)
state.SettledState.settle = then_die(state.SettledState.settle)
journal._insert, journal.UPGRADED_AT_ONCE = then_die(journal._insert), 5
folder.Folder.keep = then_die(folder.Folder.keep)
Database.__init__ = then_die(Database.__init__)

from pathlib import Path
from parlour.arcade.arcade import Arcade
Arcade(folder.Folder(Path(sys.argv[1])), bots=False).close()
"""


def finish_the_old_games(hosted, id=1):
    ann, bob, cy = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob", "cy"))
    assert tanks.Tanks(bob, id).messages() == [(ann.player, bob.player, "spare me")]
    tanks.Tanks(bob, id).shoot(ann.player, 3)  # One of the three points is a secret gift.
    match = tictactoe.TicTacToe(ann, id)
    match.play(1, 2)
    eventually(lambda: match.room().winner == "O")
    hosted.skip(60)
    for client in (pots.Pots(ann, id), tanks.Tanks(ann, id), tanks.Tanks(bob, id), match):
        client.claim()
    eventually(lambda: cy.chips() == 10_005)
    assert (ann.chips(), bob.chips()) == (10_000 + 292 - 20 - 5, 10_020)
    return ann, bob, cy


def play_in_the_new_edition(hosted, ann, bob):
    chips = ann.chips()
    table = pots.Pots.create(ann, pots.Settings(funds=0, bid_floor=19, fair_play=True))
    table.allocate(1, 19)
    table.reallocate(1, 2)
    shown = hosted.get(table.topic)
    assert (table.id, shown["edition"], shown["pool"], ann.chips()) == (2001, 3, 1, chips - 19)

    game = tanks.Tanks.create(ann, tanks.Settings(seats=2, size=2, points=3, secret=True))
    game.join()
    tanks.Tanks(bob, game.id).join()
    eventually(lambda: game.room().started)
    game.give(bob.player, points=1)
    tanks.Tanks(bob, game.id).shoot(ann.player, 3)
    assert (game.id, game.view()["phase"]) == (2001, "over")


def test_a_first_release_folder_finishes_its_games_and_starts_new_ones_with_the_same_chips():
    data = unpack_home("0.1.0")
    before = json.loads((data / "arcade.json").read_text())["deployment"]
    with Hosted(data, bots=False) as hosted:
        assert hosted.get("arcade")["deployment"]["contracts"] == before["contracts"]
        assert hosted.get("pots/1")["contracts"] == {"Pots": before["contracts"]["Pots"]}
        ann, bob, _ = finish_the_old_games(hosted)
        play_in_the_new_edition(hosted, ann, bob)
        assert [room["id"] for room in hosted.get("pots")["rooms"]] == [2001, 1]
        identity = (data / "arcade.json").read_bytes()
    with Hosted(data, bots=False) as hosted:
        assert (data / "arcade.json").read_bytes() == identity, "nothing more is deployed"
        assert hosted.get("pots/2001")["settings"]["fair_play"]


def test_a_kill_after_any_write_of_the_upgrade_loses_nothing():
    """Each run gets one write further than the last, on what that one left."""
    data, kills = unpack_home("0.1.0"), 0
    for writes in (1, 2, 2, 2, 2, 2, 2, 2, 3, 4, 5):
        done = subprocess.run(
            [sys.executable, "-c", DYING, str(writes), data], capture_output=True, text=True
        )
        assert done.returncode in (0, -signal.SIGKILL), done.stderr
        kills += done.returncode != 0
    with Hosted(data, bots=False) as hosted:
        added = [edition for edition in hosted.arcade.deployment.editions if edition.number == 3]
        assert kills > sum(len(edition.contracts) for edition in added)
        assert len(added) == len({edition.game for edition in added})
        ann, bob, _ = finish_the_old_games(hosted)
        play_in_the_new_edition(hosted, ann, bob)


def test_an_old_contract_that_uses_up_its_gap_takes_no_new_room_s_id(monkeypatch, caplog):
    monkeypatch.setattr(editions, "GAP", 1)
    with Hosted(unpack_home("0.1.0"), bots=False) as hosted:
        ann = parlour.connect(hosted.url, name="ann")
        old, new = ann.connection.deployment.editions_of("pots")
        table = pots.Pots.create(ann, pots.Settings(funds=50))
        room = pots.GAME.rules.open(0, Opening(ann.player, pots.Settings(funds=0, fair_play=False), 0))
        for _ in range(new.first_id):
            ann.send(plan_opening(pots.GAME, room, 1), at=Contracts.of(pots.GAME, old))
        shown = hosted.get(table.topic)
        assert (shown["edition"], shown["pots"], shown["diverged"]) == (3, [10] * 5, None)
        assert "has used up its ids" in caplog.text


def test_a_folder_of_format_2_opens_with_the_games_of_both_editions():
    with Hosted(unpack_home("0.2.0"), bots=False) as hosted:
        ann, bob = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob"))
        assert tanks.Tanks(bob, 1).messages() == [(ann.player, bob.player, "spare me")]
        game = tanks.Tanks(bob, 2001)
        assert game.room().tanks[bob.player].sealed == 1
        hosted.skip(3600)
        game.act_together([tanks.Shoot(ann.player, 2), tanks.Shoot(ann.player)])
        tictactoe.TicTacToe(ann, 2001).resign()
        for client, chips in ((game, 14), (pots.Pots(ann, 2001), 392)):
            before = client.account.chips()
            client.claim()
            assert client.account.chips() - before == chips
        assert hosted.get("tictactoe/2001")["winner"] == "O"
        assert [hosted.get(each.topic)["edition"] for each in (game, pots.Pots.create(ann))] == [2, 3]


def test_a_folder_of_format_3_opens_with_its_door_a_session_key_and_a_move_in_doubt():
    with Hosted(unpack_home("0.3.0"), bots=False) as hosted:
        with pytest.raises(NotInvited):
            parlour.connect(hosted.url, name="stranger")
        helper, cy = (parlour.connect(hosted.url, name=name) for name in ("helper", "cy"))
        assert tanks.Tanks(helper, 2001).room().tanks[helper.player].sealed == 1
        (note,) = pots.Pots(cy, 2001).act(pots.Fund(7))
        assert (note.kind, cy.chips()) == ("played", 9989 - 7)
