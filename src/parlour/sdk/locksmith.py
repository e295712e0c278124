"""Opening other players' time-locks, which takes a third of a second each."""

import multiprocessing
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cached_property, lru_cache

from parlour.chain import timelock
from parlour.chain.curve import Point
from parlour.core.errors import NoDrawYet

LOCKS_REMEMBERED = 4096
QUEUED_FOR_A_ROOM = 2
"""So few that a crowded room does not keep another's locks waiting."""

_unlock = lru_cache(maxsize=LOCKS_REMEMBERED)(timelock.unlock)


class Locksmith:
    """Opens locks while its caller waits."""

    def unlock(self, signature: Point, locks: Sequence[bytes]) -> list[bytes | None]:
        """The word in each lock, or `None` for one that does not open."""
        return [_unlock(signature, lock) for lock in locks]


class BackgroundLocksmith(Locksmith):
    """Opens locks in a process of its own. It raises `NoDrawYet` until it has opened all that are asked for."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[Point, bytes], Future[bytes | None]] = {}

    def unlock(self, signature: Point, locks: Sequence[bytes]) -> list[bytes | None]:
        while len(self._jobs) > LOCKS_REMEMBERED:
            del self._jobs[next(iter(self._jobs))]
        unfinished = 0
        for lock in locks:
            if (signature, lock) not in self._jobs:
                self._jobs[signature, lock] = self._pool.submit(timelock.unlock, signature, lock)
            unfinished += not self._jobs[signature, lock].done()
            if unfinished == QUEUED_FOR_A_ROOM:
                break
        if unfinished:
            raise NoDrawYet
        return [self._jobs[signature, lock].result() for lock in locks]

    def close(self) -> None:
        if self._jobs:
            self._pool.shutdown(cancel_futures=True)

    @cached_property
    def _pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
