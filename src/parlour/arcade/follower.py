"""When the index asks the chain for news. An idle arcade must fit a provider's free plan."""

import asyncio
import threading
import time
from collections.abc import Callable, Set

from parlour.arcade.index.index import Index
from parlour.chain import retries
from parlour.core.types import Address

BRISK_FOR = 120.0
SECONDS_BETWEEN_READS = 1.0
SECONDS_BETWEEN_GLANCES = 30.0


class Follower:
    """Keeps the index up with the chain and the clock.

    An embedded chain tells it of each block. It reads a public one every second while anybody plays, and
    otherwise takes a glance now and then.
    """

    def __init__(self, index: Index, clock: Callable[[], float], *, requests_are_free: bool) -> None:
        self.alarm = threading.Event()
        self._index = index
        self._clock = clock
        self._requests_are_free = requests_are_free
        self._next_glance = 0.0
        self.hurry()
        index.on_movers.append(self._hear_of_moves)

    def hurry(self) -> None:
        """Says that there is a new block, or soon will be."""
        self._brisk_until = time.monotonic() + BRISK_FOR
        if self._requests_are_free:
            self.alarm.set()

    async def wait_until(self, is_up_to_date: Callable[[], bool]) -> None:
        """Gives the index a while to get there."""
        deadline = time.monotonic() + retries.CATCH_UP
        while not is_up_to_date() and time.monotonic() < deadline:
            self.hurry()
            self.alarm.set()
            await asyncio.sleep(0.002 if self._requests_are_free else 0.2)

    def work(self) -> float:
        # The clock must not end a round before the index has read the round's last moves.
        is_a_deadline_near = self._index.next_clock_change() < self._clock() + 5
        if self._requests_are_free or is_a_deadline_near or time.monotonic() < self._brisk_until:
            self._index.catch_up()
        elif time.monotonic() >= self._next_glance:
            self._next_glance = time.monotonic() + SECONDS_BETWEEN_GLANCES
            if not self._index.glance():
                self.hurry()
                self._index.catch_up()
        self._index.pass_time()
        wait = max(
            0.05, min(self._index.next_clock_change() - self._clock(), self._index.seconds_to_a_save())
        )
        return wait if self._requests_are_free else min(wait, SECONDS_BETWEEN_READS)

    def _hear_of_moves(self, movers: Set[Address]) -> None:
        if movers:
            self._brisk_until = time.monotonic() + BRISK_FOR
