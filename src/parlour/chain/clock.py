"""A public chain's time: that of its latest block, and then this machine's count of seconds."""

import time

from parlour.chain.logs import fetch_known
from parlour.chain.rpc import Rpc

LONGEST_GUESS = 60.0


class BlockClock:
    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self._latest = (0, 0.0)
        self._shown = 0.0
        self.refresh()

    def refresh(self) -> None:
        stamp = int(fetch_known(self._rpc, "eth_getBlockByNumber", "latest", False)["timestamp"], 16)
        if stamp > self._latest[0]:
            self._latest = stamp, time.monotonic()

    def now(self) -> float:
        stamp, seen = self._latest
        self._shown = max(self._shown, stamp + min(LONGEST_GUESS, time.monotonic() - seen))
        return self._shown

    def fresh(self) -> int:
        self.refresh()
        return int(self.now())
