"""Shares the arcade's time among addresses, so that one which floods it delays only its own requests."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SHARE = 0.2
"""Of each second, for one address, while any other is active."""
BURST = 0.25
ACTIVE_FOR = 60.0
"""Seconds after its last request for which an address counts as active."""


class Share:
    """One address's share. While one of its requests is being served, all that the process does is charged to it."""

    def __init__(self) -> None:
        self.waiting = 0
        self.asked_at = time.monotonic()
        self.queue = asyncio.Lock()
        self._being_served = 0
        self._left = BURST
        self._updated_at, self._process_time = time.monotonic(), time.process_time()

    def begin(self) -> None:
        self._update_balance()
        if not self._being_served:
            self._process_time = time.process_time()
        self._being_served += 1

    def end(self) -> None:
        self._update_balance()
        self._being_served -= 1

    @contextmanager
    def idle(self) -> Iterator[None]:
        """Stops the charge while a request only waits."""
        self.end()
        try:
            yield
        finally:
            self.begin()

    def charge(self, seconds: float) -> None:
        self._left -= seconds

    def forgive(self) -> None:
        self._update_balance()
        self._left = max(0.0, self._left)

    def seconds_in_debt(self) -> float:
        self._update_balance()
        return max(0.0, -self._left / SHARE)

    def _update_balance(self) -> None:
        now = time.monotonic()
        process_time = (
            time.process_time() if self._being_served else self._process_time
        )  # It is slow to read.
        earned = SHARE * (now - self._updated_at)
        spent = process_time - self._process_time
        self._left = min(BURST, self._left + earned - spent)
        self._updated_at, self._process_time = now, process_time


class Shares:
    def __init__(self, closing: Callable[[], bool]) -> None:
        self._closing = closing
        self._by_address: OrderedDict[str, Share] = OrderedDict()

    def of(self, client: str) -> Share:
        share = self._by_address.get(client) or self._by_address.setdefault(client, Share())
        share.asked_at = time.monotonic()
        self._by_address.move_to_end(client)
        while next(iter(self._by_address.values())).asked_at < share.asked_at - ACTIVE_FOR:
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
                while len(self._by_address) > 1 and (wait := share.seconds_in_debt()):
                    if self._closing():
                        return False
                    await asyncio.sleep(min(max(wait, 0.001), 0.25))
                share.forgive()
                return True
        finally:
            share.waiting -= 1
