"""Reading a range of logs from a node that caps how many it gives at once."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.chain.rpc import Rpc, RpcError
from parlour.core.types import Json

WIDEST = 100_000


class Span(NamedTuple):
    last_block: int
    logs: list[Json]


class LogReader:
    """Providers word their caps differently, so any error halves the range, and success widens it."""

    def __init__(self, rpc: Rpc, query: Json) -> None:
        self._rpc = rpc
        self._query = query
        self._width = WIDEST

    def read(self, first: int, last: int) -> Iterator[Span]:
        while first <= last:
            end = min(last, first + self._width - 1)
            try:
                logs = self._rpc.request(
                    "eth_getLogs", self._query | {"fromBlock": hex(first), "toBlock": hex(end)}
                )
            except RpcError:
                if end == first:
                    raise
                self._width = (end - first + 1) // 2
                continue
            yield Span(end, logs)
            first = end + 1
            self._width = min(WIDEST, self._width + self._width // 4 + 1)
