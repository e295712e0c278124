import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from parlour.games import catalogue
from parlour.scenarios.sandbox import Sandbox
from tests.support.arcades import Hosted
from tests.support.inboxes import inbox

WAIT_THE_LONGEST = """public-test_sponsor browser-test_sponsor public-test_once public-test_commands public-test_arcade
    browser-test_wallet browser-test_install""".split()
"""These files wait for a public chain's blocks and deadlines, so the others run meanwhile."""
SLOW_FOLDERS = (
    "arcade bots browser cli contracts embedded examples packages proofs public releases sdk".split()
)
SLOW_FILES = (
    "test_contract test_fuzzing test_gas test_governors test_proposals test_secret test_treaties".split()
)

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start Python many times.
gc.set_threshold(
    50_000, 20, 100
)  # A worker imports every test's libraries, and collecting would walk them all.
settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("deep", settings.get_profile("quick"), derandomize=False)
settings.load_profile("deep" if int(os.environ.get("PARLOUR_DEPTH", 1)) > 1 else "quick")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PARLOUR_KEY", raising=False)
    monkeypatch.delenv("PARLOUR_URL", raising=False)


@pytest.fixture
def sandbox():
    with Sandbox(catalogue().values()) as sandbox:
        yield sandbox


@pytest.fixture
def second_edition():
    """A sandbox with the contracts that release 0.2.0 deployed."""
    with Sandbox(catalogue().values(), edition=2) as sandbox:
        yield sandbox


@pytest.fixture
def hosted(tmp_path):
    with Hosted(tmp_path / "data", bots=False) as hosted:
        yield hosted


@pytest.fixture
def hosted_with_bots(tmp_path):
    with Hosted(tmp_path / "data", bots=True) as hosted:
        yield hosted


@pytest.fixture
def service():
    with inbox() as server:
        yield server


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a fixture share a worker. The longest go first."""
    items.sort(
        key=lambda item: (
            group_of(item) not in WAIT_THE_LONGEST,
            not shares_a_fixture(item),
            is_quick(item),
        )
    )
    for item in items:
        if item.get_closest_marker("thorough") and "PARLOUR_DEPTH" not in os.environ:
            item.add_marker(pytest.mark.skip("PARLOUR_DEPTH=1 runs it"))
        if shares_a_fixture(item) and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(group_of(item)))
        if is_quick(item):
            item.add_marker(pytest.mark.quick)


def pytest_collection_finish():
    gc.freeze()


def shares_a_fixture(item):
    scopes = {each.scope for found in item._fixtureinfo.name2fixturedefs.values() for each in found}
    compiles_once = item.path.parent.name == "examples"
    return "module" in scopes or "browser" in item.fixturenames or compiles_once


def group_of(item):
    return f"{item.path.parent.name}-{item.path.stem}"


def is_quick(item):
    if (
        item.path.parent.name in SLOW_FOLDERS
        or item.path.stem in SLOW_FILES
        or item.get_closest_marker("slow")
    ):
        return False
    if item.path.parent.name == "scenarios" and item.originalname != "test_each_file_goes_as_written":
        return False  # Each starts the command.
    return not {"hosted", "hosted_with_bots"} & set(item.fixturenames)


def pytest_configure(config):
    if config.option.markexpr == "quick":
        os.environ["PARLOUR_QUICK"] = "1"
