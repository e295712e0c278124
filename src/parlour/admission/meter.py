"""Limits for each client: an allowance that refills with time, and how much it may have under way."""

import asyncio
import threading
import time
from collections import OrderedDict
from typing import NamedTuple
from weakref import WeakValueDictionary

MOST_CLIENTS = 50_000


class Rate(NamedTuple):
    per_second: float
    burst: float


class Meter:
    """A token bucket for each client.

    Some work's cost is known only afterwards, so a charge may run into debt or be refunded. The rate-limiting
    libraries allow neither.
    """

    def __init__(self, rate: Rate) -> None:
        self._per_second, self._burst = rate
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def allows(self, client: str) -> bool:
        return self._balance(client) > 0

    def seconds_to_wait(self, client: str) -> float:
        """How long until the client is out of debt."""
        return max(0.0, -self._balance(client) / self._per_second)

    def is_full(self, client: str) -> bool:
        return self._balance(client) >= self._burst

    def charge(self, client: str, cost: float = 1) -> None:
        with self._lock:
            self._left[client] = (self._balance(client) - cost, time.monotonic())
            self._left.move_to_end(client)
            if len(self._left) > MOST_CLIENTS:
                self._left.popitem(last=False)

    def take(self, client: str) -> bool:
        allowed = self._balance(client) >= 1
        if allowed:
            self.charge(client)
        return allowed

    def _balance(self, client: str) -> float:
        now = time.monotonic()
        left, since = self._left.get(client, (self._burst, now))
        return min(self._burst, left + (now - since) * self._per_second)


class Lanes:
    """Limits how many requests a client has under way, so that its flood queues without delaying others."""

    def __init__(self, each: int) -> None:
        self._each = each
        self._in_use: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, client: str) -> asyncio.Semaphore:
        return self._in_use.setdefault(client, asyncio.Semaphore(self._each))
