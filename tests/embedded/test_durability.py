import json
import os
import resource
import shutil
import socket
import sqlite3
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from random import Random

import psutil
import pytest

from bench.history import Stage
from parlour.arcade.arcade import Arcade
from parlour.chain import logs
from parlour.core.errors import ParlourError, Unavailable
from parlour.embedded import replica
from parlour.embedded.clock import LEASE, Clock
from parlour.embedded.folder import Folder
from parlour.games.pots import Pots, Settings
from tests.support.arcades import Hosted, Launched, eventually, is_gone, run


class Funders:
    """Players who keep adding a chip, and count what was acknowledged."""

    def __init__(self, arcade, players=3):
        self.tables = [Pots.create(arcade.player(f"p{n}"), Settings(funds=0)) for n in range(players)]
        self.acknowledged = [0] * players
        self._stop = threading.Event()
        self._acting = [threading.Lock() for _ in range(players)]
        self._threads = [threading.Thread(target=self._fund, args=(n,)) for n in range(players)]
        for thread in self._threads:
            thread.start()

    def _fund(self, n):
        while not self._stop.is_set():
            try:
                with self._acting[n]:
                    self.tables[n].fund(1)
                    self.acknowledged[n] += 1
                time.sleep(0.001)  # Lets a pause take the lock.
            except Unavailable:
                time.sleep(0.1)

    @contextmanager
    def paused(self):
        with ExitStack() as stack:
            for lock in self._acting:
                stack.enter_context(lock)
            yield

    def progress(self):
        before = list(self.acknowledged)
        eventually(
            lambda: all(now > then + 2 for now, then in zip(self.acknowledged, before, strict=True)), 60
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def check(self, arcade):
        for table, acknowledged in zip(self.tables, self.acknowledged, strict=True):
            assert (
                arcade.get(table.topic, block=2**40)["pool"] == acknowledged == 10_000 - table.account.chips()
            )
        connection, first_table = self.tables[0].account.connection, arcade.get("pots/1")["settings"]["funds"]
        assert connection.chips(connection.deployment.contracts["Pots"]) == first_table + sum(
            self.acknowledged
        )


def test_kill_9_of_the_arcade_loses_nothing_doubles_nothing_and_leaves_no_anvil(tmp_path):
    with Launched(tmp_path, "--no-bots") as first, Funders(first) as funders:
        funders.progress()
        left_behind, clock = first.descendants(), first.get("health")["clock"]
        first.kill()
        eventually(lambda: all(map(is_gone, left_behind)), 5)
        with Launched(tmp_path, "--no-bots", port=first.port) as second:
            assert second.get("health")["clock"] >= clock
            funders.progress()
            funders.__exit__()
            funders.check(second)


def test_kill_9_of_anvil_is_mended_without_a_restart(tmp_path):
    with Launched(tmp_path, "--no-bots") as arcade:
        with Funders(arcade) as funders:
            for _ in range(2):
                funders.progress()
                arcade.anvil().kill()
            funders.progress()
        funders.check(arcade)
        running = arcade.descendants()
    assert (arcade.process.returncode, arcade.errors) == (0, "")
    eventually(lambda: all(map(is_gone, running)), 5)


@pytest.mark.parametrize("harm", ["deleted", "garbled"])
def test_the_index_is_rebuilt(tmp_path, harm):
    with Hosted(tmp_path, bots=False) as hosted:
        table = Pots.create(hosted.player("ann"))
        table.allocate(2, 100)
        before = hosted.get("pots/2", block=table.receipt.block)
    (tmp_path / "index.sqlite").unlink()
    if harm == "garbled":
        (tmp_path / "index.sqlite").write_bytes(b"x" * 5000)
    with Hosted(tmp_path, bots=False) as hosted:
        assert hosted.get("pots/2") | {"clock": 0, "ends_in": 0, "block": 0} == before | {
            "clock": 0,
            "ends_in": 0,
            "block": 0,
        }
        assert len(hosted.get("pots")["rooms"]) == 2


def test_snapshots_bound_the_replay_and_change_no_hash(tmp_path, monkeypatch):
    monkeypatch.setattr(replica, "REPLAY_BUDGET", 0.05)
    monkeypatch.setattr(replica, "BLOCKS_PER_PROCESS", 20)
    with Hosted(tmp_path, bots=False) as hosted:
        anvil = hosted.node.anvil
        with Funders(hosted) as funders:
            eventually(lambda: hosted.node.anvil is not anvil, 60)
            funders.progress()
        funders.check(hosted)
        assert hosted.node.journal.snapshot().block > 20
    pools = funders.acknowledged
    for from_snapshot in (True, False):
        if not from_snapshot:
            with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as journal, journal:
                journal.execute("DELETE FROM snapshot")
        with Hosted(tmp_path, bots=False) as hosted:
            assert [Pots(hosted.insider(), table.id).report([])["pool"] for table in funders.tables] == pools


def test_the_clock_stops_in_a_sleep_and_never_shows_what_is_not_saved(monkeypatch):
    saved, device = [], [0.0]
    monkeypatch.setattr("parlour.embedded.clock.time", type("time", (), {"monotonic": lambda: device[0]}))
    clock = Clock(1000, saved.append)
    for _ in range(20):
        clock.tick()
        device[0] += 0.25
        assert clock.now() <= saved[-1]
    assert clock.now() == 1005
    device[0] += 3600
    clock.tick()
    assert 1005 <= clock.now() <= 1005 + LEASE


def fails_to_start(data, cause, *flags):
    done = run("up", "--data", data, *(flags or ("--port", 0)))
    assert done.returncode == 1
    assert cause in done.stderr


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
            database.execute(statement)
        return journal.read_bytes()

    for path, content, cause in [
        (journal, lambda: b"garbage" * 1000, "journal.sqlite is damaged"),
        (journal, lambda: sound[journal][: len(sound[journal]) // 2], "journal.sqlite is damaged"),
        (journal, lambda: b"", "missing or empty"),
        (
            journal,
            lambda: edited("UPDATE blocks SET time = time + 1 WHERE number = 2"),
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


def test_a_stop_leaves_little_to_replay_and_a_long_history_is_indexed_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(replica, "REPLAY_AFTER_A_STOP", 0)
    monkeypatch.setattr(logs, "BLOCKS_IN_A_FINAL_PART", 3)
    with Hosted(tmp_path, bots=False) as hosted:
        table = Pots.create(hosted.player("ann"), Settings(funds=0))
        for _ in range(10):
            table.fund(1)
    (tmp_path / "index.sqlite").unlink()
    with Hosted(tmp_path, bots=False) as hosted:
        assert hosted.node.journal.snapshot().block == table.receipt.block
        assert hosted.get(table.topic)["pool"] == 10


def test_a_full_disk_stops_the_arcade_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("parlour.chain.sender.PATIENCE", 2)
    with Launched(tmp_path, "--no-bots") as arcade:
        table, acknowledged = Pots.create(arcade.player("ann"), Settings(funds=0)), 0
        size = (tmp_path / "journal.sqlite-wal").stat().st_size + 200_000
        if not hasattr(resource, "prlimit"):
            pytest.skip("only Linux can limit the files of a running process")
        resource.prlimit(arcade.process.pid, resource.RLIMIT_FSIZE, (size, size))
        with pytest.raises(ParlourError):
            for _ in range(200):
                table.fund(1)
                acknowledged += 1
        assert arcade.process.wait(10) == 1
    assert "disk may be full" in arcade.errors
    assert "Traceback" not in arcade.errors
    with Launched(tmp_path, "--no-bots") as arcade:
        assert arcade.get(table.topic)["pool"] == acknowledged > 0


def test_a_backup_of_a_running_arcade_opens(hosted, tmp_path):
    with Funders(hosted) as funders:
        funders.progress()
        before = list(funders.acknowledged)
        assert run("backup", tmp_path / "copy", "--data", hosted.data).returncode == 0
    assert run("backup", tmp_path / "copy", "--data", hosted.data).returncode == 2
    with Hosted(tmp_path / "copy", bots=False) as copy:
        for table, acknowledged in zip(funders.tables, before, strict=True):
            view = copy.get(table.topic)
            assert view["names"][table.player].startswith("p")
            assert acknowledged <= view["pool"] == 10_000 - copy.arcade.connection.chips(table.player)


def test_kills_at_random_moments_lose_nothing_and_double_nothing(tmp_path):
    """Snapshots are taken many times a second here, so that some kills fall in one. PARLOUR_DEPTH=17 makes 51."""
    hurried = "import parlour.embedded.replica as r; r.REPLAY_BUDGET, r.BLOCKS_PER_PROCESS = 0.02, 40; import parlour.__main__"
    random, command = Random(1), (sys.executable, "-c", hurried)
    with ExitStack() as stack:
        arcade = stack.enter_context(Launched(tmp_path, "--no-bots", command=command))
        with Funders(arcade) as funders:
            for _ in range(3 * int(os.environ.get("PARLOUR_DEPTH", 1))):
                funders.progress()
                time.sleep(random.random())
                if random.random() < 0.3:
                    with suppress(StopIteration, psutil.Error):  # It may be between two anvils.
                        arcade.anvil().kill()
                    time.sleep(random.random() / 10)
                arcade.kill()
                arcade = stack.enter_context(
                    Launched(tmp_path, "--no-bots", port=arcade.port, command=command)
                )
                with funders.paused():
                    funders.check(arcade)
        funders.check(arcade)


def test_crowded_blocks_replay_in_their_order(tmp_path):
    stage = Stage(tmp_path)
    stage.send(stage.gifts(stage.start_battles()))
    head = stage.node.journal.head
    assert max(len(raws) for _, raws in stage.node.journal.blocks_after(0)) > 64
    stage.close()
    with Hosted(tmp_path, bots=False) as hosted:
        assert (
            hosted.node.anvil.rpc.request("eth_getBlockByNumber", hex(head.number), False)["hash"]
            == head.hash
        )


def test_a_backup_is_restored_over_a_killed_arcade_and_a_running_client_follows(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "data/backups/one"
    with Launched(data, "--no-bots") as first:
        table = Pots(first.player("ann"), 1)
        table.fund(10)
        run("backup", backup, "--data", data)
        table.fund(500)
        assert "Stop it first" in run("restore", backup, "--data", data).stderr
        first.kill()
    damaged = shutil.copytree(backup, tmp_path / "damaged")
    (damaged / "records.sqlite").write_bytes(b"")
    assert "records.sqlite is damaged" in run("restore", damaged, "--data", data).stderr
    assert "holds other files" in run("restore", backup, "--data", tmp_path).stderr
    assert run("restore", backup, "--data", data).returncode == 0
    with Launched(data, "--no-bots", port=first.port):
        table.fund(1)
        assert (table.room().pool, table.connection.names()[table.player]) == (11, "ann")
    (replaced,) = tmp_path.glob("data.replaced-*")
    with Hosted(replaced, bots=False) as before:
        assert before.get("pots/1")["pool"] == 510


def test_an_idle_clock_is_seldom_saved_and_a_move_brings_its_lease_back(monkeypatch):
    saved, device = [], [0.0]
    monkeypatch.setattr("parlour.embedded.clock.time", type("time", (), {"monotonic": lambda: device[0]}))
    clock = Clock(0, saved.append)
    for _ in range(4 * 3600):
        clock.tick(idle_for=1000 + device[0])
        device[0] += 0.25
        assert clock.now() <= saved[-1]
    clock.tick()
    assert (clock.now(), len(saved) < 130) == (3600, True) and saved[-1] <= 3600 + LEASE
