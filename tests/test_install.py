import shutil
import subprocess

import httpx
import pytest

from parlour.games.pots import Pots
from tests.support.arcades import Launched
from tests.support.vyper import ROOT


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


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
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_outside_the_checkout(repository, tmp_path, source):
    requirement = f"git+file://{repository}"
    if source == "wheel":
        call("uv", "build", "--wheel", "--out-dir", tmp_path, cwd=repository)
        (requirement,) = tmp_path.glob("*.whl")
        assert not requirement.name.endswith("any.whl")
    call("uv", "venv", "--python", "3.11", "env", cwd=tmp_path)
    call("uv", "pip", "install", "--python", "env", requirement, cwd=tmp_path)
    with Launched(
        tmp_path / "data", "--no-bots", command=[tmp_path / "env/bin/parlour"], cwd=tmp_path
    ) as arcade:
        assert str(tmp_path) in arcade.anvil().exe()
        assert "/assets/index" in httpx.get(arcade.url).text
        table = Pots(arcade.player("ann"), 1)
        table.allocate(5, 100)
        assert table.view()["pots"][4] == 200
