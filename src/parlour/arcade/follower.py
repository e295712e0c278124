"""How often the index asks the chain for news. An idle arcade must fit a provider's free plan."""

import time
from collections.abc import Callable, Set

from parlour.arcade.index.index import Index
from parlour.core.types import Address, Seconds

BRISK_FOR = 120.0
SECONDS_BETWEEN_GLANCES = 30.0


class Follower:
    """`work` is called every second. It follows each block while anybody plays, and otherwise takes a glance now and then."""

    def __init__(self, index: Index, now: Callable[[], Seconds], *, requests_are_free: bool) -> None:
        self._index = index
        self._now = now
        self._requests_are_free = requests_are_free
        self._next_glance = 0.0
        self.hurry()
        index.on_movers.append(self._hear_of_moves)

    def hurry(self) -> None:
        self._brisk_until = time.monotonic() + BRISK_FOR

    def work(self) -> None:
        # The clock must not end a round before the index has read the round's last moves.
        is_a_deadline_near = self._index.next_clock_change() < self._now() + 5
        if self._requests_are_free or is_a_deadline_near or time.monotonic() < self._brisk_until:
            self._index.catch_up()
        elif time.monotonic() >= self._next_glance:
            self._next_glance = time.monotonic() + SECONDS_BETWEEN_GLANCES
            if not self._index.glance():
                self.hurry()
                self._index.catch_up()

    def _hear_of_moves(self, movers: Set[Address]) -> None:
        if movers:
            self.hurry()
