"""The guides' `sh` blocks. Each needs something that its reader has, such as a game, a chain or a class's files."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from eth_account import Account as Wallet

import parlour
from parlour.games import tanks
from tests.support.arcades import Launched, eventually, run
from tests.support.outside import Outside
from tests.support.packages import install_commons
from tests.support.vyper import ROOT

pytestmark = pytest.mark.slow
SUBMISSIONS = [ROOT / "examples/bots" / name for name in ("diplomat.py", "vulture.py")]


def commands(page, beginning):
    """The words after `parlour` or `pytest` in each of a page's commands that begins so."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.S)
    lines = re.findall(r"^uv run .*?(?<!/)\b((?:parlour|pytest) .*)", "".join(blocks), re.M)
    found = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith(beginning)]
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/first-game.md", "docs/teaching.md", "docs/hosting.md"])
def test_an_arcade_starts_as_the_guide_says(page, tmp_path):
    (_, *flags), *_ = commands(page, "parlour up")
    with Launched(tmp_path, *flags) as arcade:
        assert arcade.get("health")["ok"]


def test_a_bot_plays_with_a_session_key(hosted):
    ann, bob = (parlour.connect(hosted.url, name=name) for name in ("ann", "bob"))
    for _ in range(3):
        game = tanks.Tanks.create(bob, tanks.Settings(seats=2, size=2, points=3))
    for account in (ann, bob):
        tanks.Tanks(account, game.id).join()
    eventually(lambda: game.room().started)
    for command in commands("docs/playing.md", "parlour"):
        done = run(*command, url=hosted.url)
        assert done.returncode == 0, done.stderr
    assert [tank.player for tank in game.room().living()] == [ann.player]


def test_submissions_are_graded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "zipfile", "-c", "submissions.zip", *SUBMISSIONS], check=True)
    ((*command, _, _),) = commands("docs/teaching.md", "parlour tournament")
    sheet = run(*command).stdout
    assert all(path.stem in sheet for path in SUBMISSIONS)


def test_the_commons_are_tested_and_simulated(tmp_path):
    installed, page = install_commons(tmp_path), "docs/simultaneous-game.md"
    (arguments,) = commands(page, "pytest")
    testing = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    subprocess.run(testing, cwd=ROOT, env=os.environ | installed, check=True)
    (simulating,) = commands(page, "parlour simulate")
    assert "random" in run(*simulating, **installed).stdout


def test_a_testnet_is_deployed_to_verified_and_served(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Outside(tmp_path, "osaka") as outside:
        outside.faults, outside.cap = 0, 1000
        for name in ("deployer.json", "keeper.json"):
            (tmp_path / name).write_text(
                json.dumps(Wallet.encrypt(outside.funded().secret, "pw", "pbkdf2", 1000))
            )
        monkeypatch.setenv("PARLOUR_RPC", outside.url)
        monkeypatch.setenv("PARLOUR_DEPLOYMENT", "parlour.json")
        monkeypatch.setenv("PARLOUR_RELAY", outside.relay)
        monkeypatch.setenv("PARLOUR_PASSWORD", "pw")
        for command in commands("docs/hosting.md", ("parlour deploy", "parlour verify")):
            done = run(*command, input="y\n")
            assert done.returncode == 0, done.stderr
        for _, *flags in commands("docs/hosting.md", "parlour up --keystore"):
            with Launched(tmp_path / "data", *flags) as arcade:
                assert arcade.get("health")["is_sponsored"] == ("--sponsor" in flags)
