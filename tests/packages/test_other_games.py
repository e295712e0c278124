import json
import os
import shlex
import shutil
import subprocess
import sys

import httpx
import pytest
import typer

from parlour import games
from parlour.cli.main import build
from parlour.core.game.finding import COMMANDS_AND_ROUTES
from tests.support.arcades import Launched, eventually, run
from tests.support.packages import AUCTION, announce, install_auction
from tests.support.vyper import ROOT

TUTORIAL = (ROOT / "docs/your-own-game.md").read_text()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install_auction(tmp_path_factory.mktemp("packages"))


def command(arcade, environment, line, status=0):
    done = run(*shlex.split(line), url=arcade.url, **environment)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def blocks(opening):
    return [part.split("```")[0] for part in TUTORIAL.split(f"```{opening}\n")[1:]]


def test_the_example_is_small():
    sources = [path for kind in ("py", "vy") for path in (AUCTION / "src").rglob(f"*.{kind}")]
    assert sum(len(path.read_text().splitlines()) for path in sources) <= 250


@pytest.mark.parametrize(
    ("language", "path"),
    [("toml", "pyproject.toml"), ("python", "src/auction/game.py"), ("vyper", "src/auction/Auction.vy")],
)
def test_the_tutorial_s_steps_make_up_the_example(language, path):
    assert "".join(blocks(f"{language} {path}")).split() == (AUCTION / path).read_text().split()


def test_the_tutorial_s_test_and_commands_run(installed, tmp_path):
    (test,) = blocks("python tests/test_auction.py")
    assert test in (AUCTION / "tests/test_auction.py").read_text()
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"],
        cwd=AUCTION,
        env=os.environ | installed,
        check=True,
    )
    with Launched(tmp_path / "data", environment=installed) as arcade:
        said = [
            command(arcade, installed, line.removeprefix("$ uv run --with ./examples/auction parlour "))
            for line in "".join(blocks("console")).splitlines()
        ]
    assert "Leader: bob" in "".join(said)


def test_a_game_comes_to_an_old_arcade_goes_and_comes_back_whole(installed, tmp_path):
    data = tmp_path / "data"
    with Launched(data, "--no-bots") as arcade:
        command(arcade, {}, "pots create --funds 1000 --as ann")
        assert "has no contracts for auction" in command(arcade, installed, "auction create --as ann", 1)
    with Launched(data, "--no-bots", environment=installed) as arcade:
        command(arcade, installed, "auction create --clock 3600 --as ann")
        command(arcade, installed, "auction bid 1 --amount 7 --as bob")
        assert "8,900" in command(arcade, installed, "account show --as ann")
    with Launched(data, "--no-bots") as arcade:
        assert "auction" in arcade.get("arcade")["left_out"]
        command(arcade, {}, "pots fund 2 --amount 1 --as ann")
    assert "auction is not installed" in arcade.errors
    with Launched(data, "--no-bots", environment=installed) as arcade:
        assert arcade.get("auction/1")["top_bid"] == 7
        assert [note["kind"] for note in arcade.get("auction/1/notes")["notes"]][-1] == "bid"


def test_a_game_that_fails_to_load_is_named_and_the_rest_run(tmp_path):
    (tmp_path / "packages").mkdir()
    (tmp_path / "packages/broken.py").write_text("1 / 0")
    environment = announce(tmp_path / "packages", "broken", "broken:GAME")
    with Launched(tmp_path / "data", "--no-bots", environment=environment) as arcade:
        assert "Opened table" in command(arcade, environment, "pots create --as ann")
        assert "ZeroDivisionError" in command(arcade, environment, "broken list", 1)
    assert "The game broken did not load from broken:GAME: ZeroDivisionError" in arcade.errors


def test_another_package_cannot_take_the_name_of_our_game(tmp_path):
    environment = os.environ | announce(tmp_path, "tanks", "impostor:GAME")
    (tmp_path / "impostor.py").write_text("GAME = None")
    program = """
import pickle
from parlour import bots, games
from parlour.games.tanks import GAME
assert pickle.loads(pickle.dumps(GAME)) is GAME
bots.simulate("tanks", ["hunter", "guard"], games=1)
print(*games.failures().values())
"""
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert "from impostor:GAME: ValueError: that name is taken" in done.stdout, done.stderr


def test_no_game_can_hide_a_command_or_a_route(hosted):
    commands = typer.main.get_command(build()).commands
    paths = httpx.get(f"{hosted.url}/openapi.json").json()["paths"]
    routes = {path.removeprefix("/api").split("/")[1] for path in paths}
    possible_names = {name for name in (*commands, *routes) if name.isalnum()}
    assert possible_names - {*COMMANDS_AND_ROUTES} == {*games.installed()}


def test_two_games_share_a_contract_s_name_and_a_refusal_s_code(installed, tmp_path):
    shutil.copytree(installed["PYTHONPATH"], tmp_path / "packages")
    changes = [
        ("10 * settings.clock", "20 * settings.clock"),
        ("A bid must beat", "An offer must beat"),
        ("amount", "offer"),
    ]
    environment = install_auction(tmp_path / "packages", "sale", changes)
    refused_by_the_contract = """
import sys, parlour
from parlour.games import game_called
from parlour.sdk.client import client_class
game = game_called(sys.argv[1])
client = client_class(game).create(parlour.connect(name="ann"))
assert client.report([])["ends_at"] == client.view()["ends_at"]
try:
    client.submit(client.room(), game.rules.actions[0](0))
except parlour.Refusal as refusal:
    print(refusal.code, refusal)
"""
    with Launched(tmp_path / "data", "--no-bots", environment=environment) as arcade:
        for game, sentence in (("auction", "A bid must beat"), ("sale", "An offer must beat")):
            said = subprocess.check_output(
                [sys.executable, "-c", refused_by_the_contract, game],
                env=os.environ | environment | {"PARLOUR_URL": arcade.url},
                text=True,
            )
            assert said.startswith(f"101 {sentence}")
            assert arcade.get("arcade")["catalogue"][game]["refusals"]["101"].startswith(sentence)
        assert "offer" in json.dumps(arcade.get("sale/contracts/Auction")["abi"])
        assert "offer" not in json.dumps(arcade.get("auction/contracts/Auction")["abi"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("not lot.top_bid < amount <=", "not lot.top_bid + 5 < amount <="), "a move that the rules refuse"),
        (
            ("    log Bid(", "    raw_log([keccak256(b'New'), convert(id, bytes32)], b'')\n    log Bid("),
            "do not know",
        ),
    ],
)
def test_what_the_rules_cannot_follow_marks_the_room_as_diverged(tmp_path, change, cause):
    environment = install_auction(tmp_path / "packages", changes=[change])
    unchecked_bid = """
import parlour
from auction.game import GAME, Bid
from parlour.sdk.client import client_class
client = client_class(GAME).create(parlour.connect(name="ann"))
client.submit(client.room(), Bid(1))
"""
    with Launched(tmp_path / "data", "--no-bots", environment=environment) as arcade:
        subprocess.run(
            [sys.executable, "-c", unchecked_bid],
            env=os.environ | environment | {"PARLOUR_URL": arcade.url},
            check=True,
        )
        assert cause in eventually(lambda: arcade.get("auction/1")["diverged"])
        assert arcade.get("auction")["rooms"][0]["status"] == "Diverged"
        assert "has diverged" in command(arcade, environment, "auction bid 1 --amount 50 --as bob", 1)
        assert "Opened lot 2" in command(arcade, environment, "auction create --as bob")
