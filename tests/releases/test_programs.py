"""A program that was written against a release keeps working."""

import json
import shutil
import subprocess
import sys

from parlour.chain.abi import released_artifacts
from tests.support.arcades import Hosted, Launched
from tests.support.releases import RELEASES, unpack_home

PLAY = """
import parlour
from parlour.games import pots, tanks, tictactoe

ann, bob, cy = (parlour.connect(name=name) for name in ("ann", "bob", "cy"))
assert tanks.Tanks(bob, 1).messages() == [(ann.player, bob.player, "spare me")]
tanks.Tanks(bob, 1).shoot(ann.player, 3)
tanks.Tanks(bob, 1).claim()
tictactoe.TicTacToe(ann, 1).play(1, 2)
table = pots.Pots.create(cy, pots.Settings(funds=50))
table.allocate(5, 10)
print(table.id, tanks.Tanks(bob, 1).view()["phase"], bob.chips())
"""


def test_today_offers_all_that_the_first_release_did(first_release, tmp_path):
    data = unpack_home("0.1.0")
    copy = shutil.copytree(data, tmp_path / "copy")
    script = RELEASES / "surface.py"
    with Launched(copy, "--no-bots", environment=first_release.environment) as arcade:
        then = set(first_release.python(script, arcade.url).splitlines())
    with Hosted(data, bots=False) as arcade:
        now = subprocess.run([sys.executable, script, arcade.url], capture_output=True, text=True, check=True)
    for sample in ("refusal 101 RoundNotOver", "parlour tanks shoot --shots None", "post /api/pots/settings"):
        assert sample in then
    assert sorted(then - set(now.stdout.splitlines())) == []


def test_the_code_that_verify_knows_is_the_first_release_s(first_release):
    for path in first_release.folder.glob("parlour/_built/contracts/*.json"):
        if path.stem != "ScriptedBeacon":
            assert (
                "0x" + released_artifacts(path.stem)[1].bytecode.hex()
                == json.loads(path.read_text())["bytecode"]
            )


def test_the_first_release_s_client_finishes_its_games_and_makes_another(first_release):
    with Hosted(unpack_home("0.1.0"), bots=False) as arcade:
        assert first_release.python("-c", PLAY, PARLOUR_URL=arcade.url).split() == ["2", "over", "10020"]
        shown = first_release.python("-m", "parlour", "pots", "show", "2", PARLOUR_URL=arcade.url)
        assert "cy 10" in shown
        assert arcade.get("pots/2")["edition"] == 1


def test_the_first_release_s_client_plays_in_a_new_arcade(first_release, hosted):
    def command(line):
        return first_release.python("-m", "parlour", *line.split(), "--as", "ann", PARLOUR_URL=hosted.url)

    assert "Opened game 1" in command("tanks create --seats 2")
    assert "ann" in command("tanks join 1")
    assert "Opened table 2" in command("pots create")
    assert "staked 100" in command("pots allocate 2 --pot 1 --amount 100")
