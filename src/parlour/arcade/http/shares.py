"""Shares the arcade's time among addresses, so that a flood waits behind itself and not before others."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SHARE = 0.2
"""Of each second, for one address, while any other is about."""
BURST = 0.25
COMPANY = 60.0
"""Seconds after its last request for which an address is about."""


class Share:
    """One address's. While it has a request in hand, all that the process does counts as its work."""

    def __init__(self) -> None:
        self.waiting = 0
        self.asked_at = time.monotonic()
        self.queue = asyncio.Lock()
        self._in_hand = 0
        self._left = BURST
        self._clocks = time.monotonic(), time.process_time()

    def begin(self) -> None:
        self._settle()
        self._in_hand += 1

    def end(self) -> None:
        self._settle()
        self._in_hand -= 1

    @contextmanager
    def idle(self) -> Iterator[None]:
        """For a request in hand that only waits."""
        self.end()
        try:
            yield
        finally:
            self.begin()

    def charge(self, seconds: float) -> None:
        self._left -= seconds

    def forgive(self) -> None:
        self._settle()
        self._left = max(0.0, self._left)

    def rest(self) -> float:
        """Seconds until it is out of debt."""
        self._settle()
        return max(0.0, -self._left / SHARE)

    def _settle(self) -> None:
        (wall, work), self._clocks = self._clocks, (time.monotonic(), time.process_time())
        worked = self._clocks[1] - work if self._in_hand else 0.0
        self._left = min(BURST, self._left + SHARE * (self._clocks[0] - wall) - worked)


class Shares:
    def __init__(self, closing: Callable[[], bool]) -> None:
        self._closing = closing
        self._by_address: OrderedDict[str, Share] = OrderedDict()

    def of(self, client: str) -> Share:
        share = self._by_address.get(client) or self._by_address.setdefault(client, Share())
        share.asked_at = time.monotonic()
        self._by_address.move_to_end(client)
        while next(iter(self._by_address.values())).asked_at < share.asked_at - COMPANY:
            self._by_address.popitem(last=False)
        return share

    async def turn(self, share: Share) -> bool:
        """Lets in one of an address's requests for each pass of the event loop, and none while it is in debt.

        Returns false if the arcade stops first.
        """
        share.waiting += 1
        try:
            async with share.queue:
                await asyncio.sleep(0)
                while len(self._by_address) > 1 and (rest := share.rest()):
                    if self._closing():
                        return False
                    await asyncio.sleep(min(max(rest, 0.001), 0.25))
                share.forgive()
                return True
        finally:
            share.waiting -= 1
