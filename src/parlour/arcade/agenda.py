"""A queue of due times, so that a worker looks only at what needs it."""

import heapq
import math
import threading
from collections.abc import Hashable, Iterator
from itertools import count
from time import monotonic
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)


class Agenda(Generic[K]):
    def __init__(self, alarm: threading.Event | None = None) -> None:
        """`alarm` is set whenever something is added ahead of all the rest."""
        self._alarm = alarm
        self._times: dict[K, float] = {}
        self._heap: list[tuple[float, int, K]] = []
        self._order = count()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._times)

    def add(self, key: K, time: float) -> None:
        """Sets a key's time. One that is already there keeps the earlier of its two times."""
        with self._lock:
            if time < self._times.get(key, math.inf):
                self._times[key] = time
                heapq.heappush(self._heap, (time, next(self._order), key))
                if self._alarm and self._heap[0][0] == time:
                    self._alarm.set()

    def next_time(self) -> float:
        with self._lock:
            return self._heap[0][0] if self._heap else math.inf

    def time_of(self, key: K) -> float:
        return self._times.get(key, math.inf)

    def take_due(self, now: float) -> list[K]:
        """Removes and returns the keys that are due, the earliest first."""
        due = []
        while (key := self._take_one(now)) is not None:
            due.append(key)
        return due

    def take_due_for_a_second(self, now: float) -> Iterator[K]:
        """Yields due keys until the caller has spent a second on them, so that a worker can stop."""
        deadline = monotonic() + 1
        while monotonic() < deadline and (key := self._take_one(now)) is not None:
            yield key

    def _take_one(self, now: float) -> K | None:
        with self._lock:
            while self._heap and self._heap[0][0] <= now:
                time, _, key = heapq.heappop(self._heap)
                if self._times.get(key) == time:  # Otherwise it was moved to an earlier time, and taken then.
                    del self._times[key]
                    return key
        return None
