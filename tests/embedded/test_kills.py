"""Kills at random moments. PARLOUR_DEPTH=50 makes 300, in 50 folders."""

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from random import Random

import psutil
import pytest

from parlour.core.errors import Refusal, Unavailable
from parlour.games import tanks
from tests.support.arcades import PARLOUR, Hosted, Launched, eventually
from tests.support.funders import Funders
from tests.support.releases import unpack_home

KILLS_IN_AN_UPGRADE, KILLS_UNDER_LOAD = 2, 4
# The state is settled many times a second, so that some kills fall while it is.
HURRIED = (
    sys.executable,
    "-c",
    "import parlour.embedded.replica as r; r.REPLAY_BUDGET, r.BLOCKS_PER_PROCESS = 0.02, 40; import parlour.__main__",
)


class Neighbours:
    """A timekeeper who keeps lengthening a game's pause, and a player who talks. They count what was acknowledged."""

    def __init__(self, arcade):
        chatty, timekeeper = arcade.player("chatty"), arcade.player("timekeeper")
        self.ann = tanks.Tanks.create(
            chatty, tanks.Settings(seats=2, heart_every=0, timekeeper=timekeeper.player)
        )
        self.bob = tanks.Tanks(arcade.player("sleepy"), self.ann.id)
        self.timekeeper = tanks.Tanks(timekeeper, self.ann.id)
        for client in (self.ann, self.bob):
            client.join()
        eventually(lambda: self.ann.room().started)
        self.said, self.pauses, self.first_end = [], 0, chatty.connection.now() + 3600
        self.steps_before = arcade.get(self.ann.topic)["steps"]
        self._stop = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=(job,)) for job in (self._talk, self._pause)
        ]
        for thread in self._threads:
            thread.start()

    def _repeat(self, job):
        while not self._stop.wait(0.3):
            with suppress(Unavailable):
                job()

    def _talk(self):
        text = f"message {time.monotonic_ns()}"
        with suppress(Refusal):  # Talk has a limit on its rate.
            self.ann.say(text)
            self.said.append(text)

    def _pause(self):
        self.timekeeper.act(tanks.Pause(self.first_end + self.pauses + 1))
        self.pauses += 1

    def stop(self):
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def check(self, arcade):
        heard = [message[2] for message in self.ann.messages()]
        assert len(heard) == len(set(heard)) and self.said and set(self.said) <= set(heard)
        assert self.ann.room().paused_until == self.first_end + self.pauses
        assert arcade.get(self.ann.topic)["steps"] == self.steps_before + self.pauses


def kill_during_a_start(data, random):
    """Between anvil's start and the arcade's, the folder is migrated and the new edition is deployed."""
    with subprocess.Popen([*HURRIED, "up", "--data", data, "--port", "0"], stdout=subprocess.DEVNULL) as up:
        eventually(lambda: psutil.Process(up.pid).children())
        time.sleep(random.random() * 1.5)
        up.kill()


@pytest.mark.parametrize("seed", range(int(os.environ.get("PARLOUR_DEPTH", 1))))
def test_kills_in_upgrades_pauses_and_backups_lose_nothing_and_double_nothing(seed, tmp_path):
    random, data, backups = Random(seed), unpack_home("0.1.0"), []
    for _ in range(KILLS_IN_AN_UPGRADE):
        kill_during_a_start(data, random)
    with ExitStack() as stack:
        arcade = stack.enter_context(Launched(data, "--no-bots", command=HURRIED))
        assert (
            sorted(each["number"] for each in arcade.get("arcade")["deployment"]["editions"])
            == [1] * 3 + [3] * 3
        )
        neighbours = Neighbours(arcade)
        stack.callback(neighbours.stop)
        with Funders(arcade) as funders:
            for kill in range(KILLS_UNDER_LOAD):
                funders.progress()
                target = tmp_path / f"backup {kill}"
                backups.append((target, list(funders.acknowledged)))
                with subprocess.Popen(
                    [*PARLOUR, "backup", target, "--data", data], stdout=subprocess.DEVNULL
                ) as backup:
                    time.sleep(random.random() * 1.5)
                    if random.random() < 0.3:
                        with suppress(StopIteration, psutil.Error):  # It may be between two anvils.
                            arcade.anvil().kill()
                        time.sleep(random.random() / 10)
                    arcade.kill()
                    if kill and random.random() < 0.5:
                        backup.kill()
                arcade = stack.enter_context(Launched(data, "--no-bots", port=arcade.port, command=HURRIED))
                with funders.paused():
                    funders.check(arcade)
        neighbours.stop()
        funders.check(arcade)
        neighbours.check(arcade)

    target, acknowledged = random.choice([each for each in backups if each[0].exists()])
    with Hosted(target, bots=False) as copy:
        for table, before in zip(funders.tables, acknowledged, strict=True):
            assert (
                before <= copy.get(table.topic)["pool"] == 10_000 - copy.arcade.connection.chips(table.player)
            )
