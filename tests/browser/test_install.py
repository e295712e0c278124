import importlib.metadata
import shutil
import subprocess

import httpx
import pytest
from packaging.specifiers import SpecifierSet

from parlour.games.pots import Pots
from parlour.games.tanks import Tanks
from parlour.games.tictactoe import TicTacToe
from tests.support.arcades import Launched
from tests.support.pages import play_an_auction, play_the_commons
from tests.support.vyper import ROOT


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


pytestmark = pytest.mark.xdist_group("install")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The tree as git would have it, with nothing built."""
    copy = tmp_path_factory.mktemp("repository")
    for name in call("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    call("git", "init", cwd=copy)
    call("git", "add", ".", cwd=copy)
    call("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "test", cwd=copy)
    # A fresh `uv sync` fetches these, so the wheel's build need not do so again.
    (copy / "web/node_modules").symlink_to(ROOT / "web/node_modules")
    return copy


def install(folder, *requirements):
    call("uv", "venv", "--python", "3.11", "env", cwd=folder)
    call("uv", "pip", "install", "--python", "env", *requirements, cwd=folder)
    return Launched(folder / "data", command=[folder / "env/bin/parlour"], cwd=folder)


def open_a_game_of_each_kind(arcade):
    player = arcade.player("Zoe")
    for kind in (Pots, Tanks, TicTacToe):
        client = kind.create(player)
        assert arcade.get(client.topic)["creator"] == player.player


@pytest.mark.thorough
def test_it_runs_from_git_outside_the_checkout(repository, tmp_path):
    with install(tmp_path, f"git+file://{repository}") as arcade:
        assert str(tmp_path) in arcade.anvil().exe()
        assert "/assets/index" in httpx.get(arcade.url).text
        open_a_game_of_each_kind(arcade)


def test_the_examples_are_installed_beside_the_wheel_and_played(repository, tmp_path, visit, look):
    for built in (ROOT / "src").rglob(
        "_built/*.*"
    ):  # A fresh `uv sync` has compiled these contracts already.
        (repository / built.relative_to(ROOT)).parent.mkdir(exist_ok=True)
        shutil.copy(built, repository / built.relative_to(ROOT))
    call("uv", "build", "--wheel", "--out-dir", tmp_path, cwd=repository)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stem.partition("py3-none-")[2].startswith(("manylinux_2_35", "macosx"))
    (about,) = importlib.metadata.distributions(path=[str(wheel)])
    assert "3.14" not in SpecifierSet(about.metadata["Requires-Python"]), "`uv tool install .` goes by this"
    for name in ("auction", "commons"):
        example = shutil.copytree(repository / "examples" / name, tmp_path / name)
        call("uv", "build", "--wheel", "--no-sources", "--find-links", tmp_path, cwd=example)
    with install(tmp_path, wheel, *tmp_path.glob("*/dist/*.whl")) as arcade:
        assert str(tmp_path) in arcade.anvil().exe()
        open_a_game_of_each_kind(arcade)
        play_an_auction(arcade, visit, look)
        play_the_commons(arcade, visit, look)

    call("uv", "pip", "install", "--python", "env", f"{wheel}[vyper]", cwd=tmp_path)
    for example, contract in (("feed", "Feed.vy"), ("savings", "Savings.vy")):
        folder = shutil.copytree(repository / "examples" / example, tmp_path / example)
        assert call(tmp_path / "env/bin/vyper", contract, cwd=folder).startswith("0x")
