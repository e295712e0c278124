"""A public chain's time: that of its latest block, and then this machine's count of seconds."""

import time

from parlour.chain.logs import fetch_known
from parlour.chain.provider import Provider
from parlour.core.types import Json

LONGEST_GUESS = 60.0
DOUBTFUL_LEAP = 600


class BlockClock:
    """A clock that is set by every latest block that the provider is asked for, and so costs no request."""

    def __init__(self, provider: Provider) -> None:
        self._provider = provider
        self._latest = (0, 0.0)
        self._shown = 0.0
        provider.on_head = self._hear
        self.fresh()

    def now(self) -> float:
        stamp, seen = self._latest
        self._shown = max(self._shown, stamp + min(LONGEST_GUESS, time.monotonic() - seen))
        return self._shown

    def fresh(self) -> int:
        fetch_known(self._provider, "eth_getBlockByNumber", "latest", False)
        return int(self.now())

    def _hear(self, header: Json) -> None:
        """Sets the clock by a block. It never runs back, so a leap is first checked against the block itself."""
        stamp = int(header["timestamp"], 16)
        if not 0 < stamp < max(time.time(), self._shown) + DOUBTFUL_LEAP:
            stamp = int(
                fetch_known(self._provider, "eth_getBlockByHash", header["hash"], False)["timestamp"], 16
            )
        if stamp > self._latest[0]:
            self._latest = stamp, time.monotonic()
