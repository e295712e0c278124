"""Rooms take turns at work that a page can ask for at will, so that a crowded one holds up no other."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from parlour.admission.meter import Lanes
from parlour.admission.shares import Share


class Turns:
    """After its turn, a room rests for as long as the turn took. So one room gets half of the time at most."""

    def __init__(self) -> None:
        self._lanes = Lanes(each=1)
        self._one_at_a_time = asyncio.Lock()

    @asynccontextmanager
    async def of(self, room: str, share: Share) -> AsyncIterator[None]:
        lane, rest = self._lanes.of(room), 0.0
        with share.idle():
            await lane.acquire()
        try:
            async with self._one_at_a_time:
                started = time.monotonic()
                try:
                    yield
                finally:
                    rest = time.monotonic() - started
        finally:
            asyncio.get_running_loop().call_later(rest, lane.release)
