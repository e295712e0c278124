"""Shares the arcade's time among addresses, so that one which floods it delays only its own requests."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SHARE = 0.2
"""Of each second, for one address, while any other is active and the arcade has no time to spare."""
BUSY = 0.7
"""The arcade has time to spare while it works for less than this much of each second."""
BURST = 0.25
ACTIVE_FOR = 60.0
"""Seconds after its last request for which an address counts as active."""


class Share:
    """One address's share. While one of its requests is being served, all that the process does is charged to it."""

    def __init__(self, of_each_second: float = SHARE) -> None:
        self._rate = of_each_second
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

    def cap_the_debt(self, seconds: float) -> None:
        self._update_balance()
        self._left = max(-seconds, self._left)

    def seconds_in_debt(self) -> float:
        self._update_balance()
        return max(0.0, -self._left / self._rate)

    def _update_balance(self) -> None:
        now = time.monotonic()
        # The process's time is slow to read, so an idle share leaves it be.
        process_time = time.process_time() if self._being_served else self._process_time
        earned = self._rate * (now - self._updated_at)
        spent = process_time - self._process_time
        self._left = min(BURST, self._left + earned - spent)
        self._updated_at, self._process_time = now, process_time


class Shares:
    def __init__(self, closing: Callable[[], bool]) -> None:
        self._closing = closing
        self._by_address: OrderedDict[str, Share] = OrderedDict()
        self._whole_arcade = Share(BUSY)
        self._whole_arcade.begin()

    def of(self, client: str) -> Share:
        share = self._by_address.get(client) or self._by_address.setdefault(client, Share())
        share.asked_at = time.monotonic()
        self._by_address.move_to_end(client)
        while next(iter(self._by_address.values())).asked_at < share.asked_at - ACTIVE_FOR:
            self._by_address.popitem(last=False)
        return share

    async def turn(self, share: Share) -> bool:
        """Lets in one of an address's requests for each pass of the event loop, and none while it must wait.

        Returns false if the arcade stops first.
        """
        share.waiting += 1
        try:
            async with share.queue:
                await asyncio.sleep(0)
                while wait := self._seconds_to_wait(share):
                    if self._closing():
                        return False
                    await asyncio.sleep(min(max(wait, 0.001), 0.25))
                share.cap_the_debt(0)
                return True
        finally:
            share.waiting -= 1

    def _seconds_to_wait(self, share: Share) -> float:
        """An address may have more than its share while it is alone, or while the arcade has time to spare."""
        if len(self._by_address) == 1 or not share.seconds_in_debt():
            return 0
        self._whole_arcade.cap_the_debt(BURST)
        return min(share.seconds_in_debt(), self._whole_arcade.seconds_in_debt())
