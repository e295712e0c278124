"""A start that cannot go on names its true cause, and harms nothing."""

import json
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import psutil
import pytest

from parlour.arcade.arcade import Arcade
from parlour.core.errors import Unavailable
from parlour.embedded.folder import Folder
from parlour.games.pots import Pots
from tests.support.arcades import PARLOUR, Hosted, Launched, fails_to_start


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """The folder of a young arcade that was killed, so that all it holds is still in its -wal files."""
    with Launched(tmp_path_factory.mktemp("killed"), "--no-bots") as arcade:
        table = Pots(arcade.player("ann"), 1)
        for _ in range(40):
            table.fund(1)
        arcade.kill()
    return arcade.data


def refusal_to_open(data):
    with closing(Folder(data)) as folder, pytest.raises(Unavailable) as refused:
        Arcade(folder)
    return str(refused.value)


def test_a_second_arcade_and_a_taken_port_are_named(hosted, tmp_path):
    fails_to_start(hosted.data, "Another arcade is already running")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        fails_to_start(tmp_path / "other", "is already in use", "--port", taken.getsockname()[1])
    assert hosted.get("health")["ok"]


def test_a_damaged_or_newer_folder_is_named_and_left_alone(tmp_path):
    with Hosted(tmp_path, bots=False):
        pass
    journal, identity = tmp_path / "journal.sqlite", tmp_path / "arcade.json"
    sound = {path: path.read_bytes() for path in (journal, identity)}

    def edited(statement):
        with closing(sqlite3.connect(journal)) as database, database:
            database.executescript(statement)
        return journal.read_bytes()

    for path, content, cause in [
        (journal, lambda: b"garbage" * 1000, "journal.sqlite is damaged"),
        (journal, lambda: sound[journal][: len(sound[journal]) // 2], "journal.sqlite is damaged"),
        (journal, lambda: b"", "missing or empty"),
        (
            journal,
            lambda: edited("UPDATE blocks SET time = time + 1 WHERE number = 2; DELETE FROM settled"),
            "block 2 does not replay",
        ),
        (identity, lambda: b"{", "arcade.json is damaged"),
        (
            identity,
            lambda: json.dumps(json.loads(sound[identity]) | {"format": 99}).encode(),
            "from a newer Parlour",
        ),
    ]:
        path.write_bytes(harmed := content())
        fails_to_start(tmp_path, cause)
        assert path.read_bytes() == harmed
        path.write_bytes(sound[path])


@pytest.mark.parametrize("name", ["journal", "records", "index"])
def test_one_newer_file_leaves_the_whole_folder_untouched(tmp_path, name):
    with Hosted(tmp_path, bots=False):
        pass
    with closing(sqlite3.connect(tmp_path / f"{name}.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with (
        closing(Folder(tmp_path)) as folder,
        pytest.raises(Unavailable, match=f"{name}.sqlite is from a newer"),
    ):
        Arcade(folder)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "share_kept", "cause"),
    [
        ("journal.sqlite-wal", 0.8, "journal.sqlite has lost its end"),
        ("journal.sqlite-wal", 0, "lost its -wal file"),
        ("records.sqlite-wal", 0, "records.sqlite has lost its end"),
        ("records.sqlite", 0, "every name and message is lost"),
    ],
)
def test_a_file_that_has_lost_its_end_is_named(killed, tmp_path, name, share_kept, cause):
    data = shutil.copytree(killed, tmp_path / "data")
    content = (data / name).read_bytes()
    (data / name).write_bytes(content[: int(len(content) * share_kept)])
    assert cause in refusal_to_open(data)


def test_a_host_can_go_on_without_a_lost_end(killed, tmp_path):
    data = shutil.copytree(killed, tmp_path / "data")
    log = data / "journal.sqlite-wal"
    log.write_bytes(log.read_bytes()[: log.stat().st_size * 4 // 5])
    assert "delete journal.tally" in refusal_to_open(data)
    (data / "journal.tally").unlink()
    with Hosted(data, bots=False) as hosted:
        assert 0 < hosted.get("pots/1")["pool"] < 40


@pytest.mark.parametrize("name", ["journal", "records"])
def test_a_file_from_another_arcade_is_named(killed, tmp_path, name):
    with Hosted(tmp_path, bots=False):
        pass
    for path in killed.glob(f"{name}.*"):
        shutil.copy(path, tmp_path)
    assert f"{name}.sqlite is from another arcade" in refusal_to_open(tmp_path)


def starting(data):
    command = [*PARLOUR, "up", "--data", data, "--port", "0", "--no-bots"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def anvils_of(process):
    with suppress(psutil.Error):
        return [each for each in psutil.Process(process.pid).children(True) if each.name() == "anvil"]
    return []


def test_an_anvil_that_is_killed_during_a_start_is_named(killed, tmp_path):
    with starting(shutil.copytree(killed, tmp_path / "data")) as up:
        while up.poll() is None:
            for anvil in anvils_of(up):
                with suppress(psutil.Error):
                    anvil.kill()
            time.sleep(0.01)
        errors = up.stderr.read()
    assert (
        up.returncode == 1 and "anvil, which runs the embedded chain" in errors and "Traceback" not in errors
    )


def press_ctrl_c_twice(process):
    process.send_signal(signal.SIGINT)
    time.sleep(0.02)
    process.send_signal(signal.SIGINT)


def test_ctrl_c_twice_is_a_clean_stop_also_during_a_start(tmp_path):
    with starting(tmp_path) as up:
        while not anvils_of(up):
            time.sleep(0.01)
        press_ctrl_c_twice(up)
        assert up.communicate(timeout=30)[1] == ""
    with Launched(tmp_path) as arcade:
        assert arcade.get("pots/1")["pool"] == 0
        press_ctrl_c_twice(arcade.process)
        arcade.process.wait(30)
    assert arcade.errors == ""
