import resource
import sqlite3
from contextlib import closing, suppress

import psutil
import pytest

from bench.history import Stage
from parlour.chain import logs
from parlour.core.errors import ParlourError
from parlour.embedded import replica
from parlour.embedded.clock import LEASE, Clock
from parlour.games.pots import Pots, Settings
from tests.support.arcades import Hosted, Launched, eventually, is_gone
from tests.support.funders import Funders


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


def test_an_anvil_that_is_killed_while_it_replaces_another_is_replaced_too(tmp_path):
    def kill_the_successor_of(first):
        with suppress(StopIteration, psutil.Error):
            if (successor := arcade.anvil()) != first:
                successor.kill()
                return True
        return False

    with Launched(tmp_path, "--no-bots") as arcade:
        with Funders(arcade) as funders:
            funders.progress()
            first = arcade.anvil()
            first.kill()
            eventually(lambda: kill_the_successor_of(first))
            funders.progress()
        funders.check(arcade)
    assert (arcade.process.returncode, arcade.errors) == (0, "")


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


def test_settling_bounds_the_replay_and_the_state_can_be_made_again_from_the_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(replica, "REPLAY_BUDGET", 0.05)
    monkeypatch.setattr(replica, "BLOCKS_PER_PROCESS", 20)
    with Hosted(tmp_path, bots=False) as hosted:
        anvil = hosted.node.anvil
        with Funders(hosted) as funders:
            eventually(lambda: hosted.node.anvil is not anvil, 60)
            eventually(lambda: hosted.node.journal.state.block > 20)
            funders.progress()
        funders.check(hosted)
    pools = funders.acknowledged
    for is_settled in (True, False):
        if not is_settled:
            with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as journal, journal:
                journal.execute("DELETE FROM settled")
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


def test_a_stop_leaves_little_to_replay_and_a_long_history_is_indexed_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "BLOCKS_IN_A_FINAL_PART", 3)
    with Hosted(tmp_path, bots=False) as hosted:
        table = Pots.create(hosted.player("ann"), Settings(funds=0))
        for _ in range(10):
            table.fund(1)
    (tmp_path / "index.sqlite").unlink()
    with Hosted(tmp_path, bots=False) as hosted:
        assert hosted.node.journal.state.block == table.receipt.block
        assert hosted.get(table.topic)["pool"] == 10


def test_a_full_disk_stops_the_arcade_tells_the_player_and_loses_nothing(tmp_path):
    with Launched(tmp_path, "--no-bots") as arcade:
        table, acknowledged = Pots.create(arcade.player("ann"), Settings(funds=0)), 0
        size = (tmp_path / "journal.sqlite-wal").stat().st_size + 200_000
        if not hasattr(resource, "prlimit"):
            pytest.skip("only Linux can limit the files of a running process")
        resource.prlimit(arcade.process.pid, resource.RLIMIT_FSIZE, (size, size))
        with pytest.raises(ParlourError, match="disk may be full"):
            for _ in range(200):
                table.fund(1)
                acknowledged += 1
        assert arcade.process.wait(10) == 1
    assert "disk may be full" in arcade.errors
    assert "Traceback" not in arcade.errors
    with Launched(tmp_path, "--no-bots") as arcade:
        assert arcade.get(table.topic)["pool"] == acknowledged > 0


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


def test_an_idle_clock_is_seldom_saved_and_a_move_brings_its_lease_back(monkeypatch):
    saved, device = [], [0.0]
    monkeypatch.setattr("parlour.embedded.clock.time", type("time", (), {"monotonic": lambda: device[0]}))
    clock = Clock(0, saved.append)
    for _ in range(4 * 3600):
        clock.tick(idle_for=1000 + device[0])
        device[0] += 0.25
        assert clock.now() <= saved[-1]
    clock.tick()
    assert (clock.now(), len(saved) < 70) == (3600, True) and saved[-1] <= 3600 + LEASE
