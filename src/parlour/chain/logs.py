"""Reading logs from nodes that cap ranges, lag behind each other and change their minds."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from parlour.chain import lag
from parlour.chain.rpc import Rpc, RpcError
from parlour.core.errors import Unavailable
from parlour.core.types import Json, keccak

WIDEST = 100_000
RECENT = 32
"""Blocks that a node behind a load balancer may not have yet. They are asked for one by one, by hash."""
TRIES = 6


class Mark(NamedTuple):
    number: int
    hash: str


def mark_at(rpc: Rpc, tag: str) -> Mark | None:
    header = rpc.request("eth_getBlockByNumber", tag, False)
    return Mark(int(header["number"], 16), header["hash"]) if header else None


def fetch_known(rpc: Rpc, method: str, *params: object) -> Json:
    """Asks for something that is known to exist, until a node that has it answers."""

    def fetch() -> Json:
        if found := rpc.request(method, *params):
            return dict(found)
        raise lag.NodeIsBehind

    return lag.retry(fetch)


class Forked(Unavailable):
    """A reorg has replaced the block that was read last, or the head that was being read."""

    def __init__(self) -> None:
        super().__init__("The chain has just been reorganised. Try again.")


class LogReader:
    def __init__(self, rpc: Rpc, query: Json, *, final: bool) -> None:
        """`final` is for a chain with one node and no reorgs."""
        self._rpc = rpc
        self._query = query
        self._final = final
        self._width = WIDEST
        keys = [query["address"], *([topic] for topic in query.get("topics", ()) if topic)]
        self._blooms = [[_bloom(choice) for choice in choices] for choices in keys]

    def read(self, after: Mark, head: Mark) -> list[Json]:
        """The logs up to `head`, each with its `blockTimestamp`. An `after` with no hash is taken on trust."""
        if self._final:
            return list(self._ranges(after.number + 1, head.number))
        try:
            return self._linked(after, head)
        except Unavailable:
            if mark_at(self._rpc, hex(head.number)) not in (None, head):
                raise Forked from None
            raise

    def _linked(self, after: Mark, head: Mark) -> list[Json]:
        """Follows the parents of `head`, so that every log is from one chain."""
        recent, hash = [], head.hash
        for _ in range(min(RECENT, head.number - after.number)):
            recent.append(fetch_known(self._rpc, "eth_getBlockByHash", hash, False))
            hash = recent[-1]["parentHash"]
        settled = head.number - len(recent)
        if settled > after.number and after.hash:
            hash = fetch_known(self._rpc, "eth_getBlockByNumber", hex(after.number), False)["hash"]
        if after.hash not in ("", hash):
            raise Forked
        logs = list(self._timed(self._ranges(after.number + 1, settled)))
        return logs + [log for header in reversed(recent) for log in self._of_block(header)]

    def _ranges(self, first: int, last: int) -> Iterator[Json]:
        """Providers word their caps differently, so any error halves the range, and success widens it."""
        while first <= last:
            end = min(last, first + self._width - 1)
            try:
                yield from self._rpc.request(
                    "eth_getLogs", self._query | {"fromBlock": hex(first), "toBlock": hex(end)}
                )
            except RpcError:
                if end == first:
                    raise
                self._width = (end - first + 1) // 2
                continue
            first = end + 1
            self._width = min(WIDEST, self._width + self._width // 4 + 1)

    def _timed(self, logs: Iterator[Json]) -> Iterator[Json]:
        times: dict[str, str] = {}
        for log in logs:
            hash = log["blockHash"]
            if hash not in times:
                times[hash] = (
                    log.get("blockTimestamp")
                    or fetch_known(self._rpc, "eth_getBlockByHash", hash, False)["timestamp"]
                )
            yield log | {"blockTimestamp": times[hash]}

    def _of_block(self, header: Json) -> list[Json]:
        """A lagging node may say that a block has no logs. Its bloom filter tells when to doubt that."""
        bloom = int(header["logsBloom"], 16)
        if not all(any(bits & bloom == bits for bits in choices) for choices in self._blooms):
            return []
        denials = 0
        for attempt in range(3 * TRIES):
            try:
                if logs := self._rpc.request("eth_getLogs", self._query | {"blockHash": header["hash"]}):
                    return [log | {"blockTimestamp": header["timestamp"]} for log in logs]
                denials += 1
            except RpcError:
                pass
            # A bloom filter has false alarms. A node that has the block's receipts can settle it.
            if denials and (receipts := self._receipts(header)) is not None:
                return [
                    log | {"blockTimestamp": header["timestamp"]}
                    for r in receipts
                    for log in r["logs"]
                    if self._wants(log)
                ]
            if denials == TRIES:
                return []
            time.sleep(0.05 * attempt)
        raise Unavailable("The node will not give the logs of a recent block. Try again.")

    def _receipts(self, header: Json) -> list[Json] | None:
        try:
            receipts: list[Json] | None = self._rpc.request("eth_getBlockReceipts", header["hash"])
        except RpcError:
            return None
        return receipts if receipts and len(receipts) == len(header["transactions"]) else None

    def _wants(self, log: Json) -> bool:
        topics = zip(self._query.get("topics", ()), [*log["topics"], None, None], strict=False)
        return log["address"].lower() in self._query["address"] and all(
            wanted in (None, topic) for wanted, topic in topics
        )


def _bloom(item: str) -> int:
    hashed = keccak(bytes.fromhex(item[2:]))
    return sum({1 << int.from_bytes(hashed[n : n + 2]) % 2048 for n in (0, 2, 4)})
