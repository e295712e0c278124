"""Reading logs from nodes that cap ranges, lag behind each other and change their minds."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from parlour.chain import retries
from parlour.chain.provider import Throttled
from parlour.chain.rpc import Rpc, RpcError
from parlour.core.errors import QuotaSpent, Unavailable
from parlour.core.types import Json, keccak

WIDEST = 100_000
RECENT = 32
"""Blocks that a node behind a load balancer may not have yet. They are asked for one by one, by hash."""
DENIALS_BELIEVED = 6
"""How often a node must say that a block has no logs, against its bloom filter and with no receipts to show."""
REQUESTS_IN_A_PART = 20
BLOCKS_IN_A_FINAL_PART = 40
WIDEN_AFTER = 16
"""Ranges that succeed in a row, before one wider than the last that failed is tried."""
_NAMED_CAP = re.compile(r"(\d+) (?:block )?range|max block range (\d+)")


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
        raise retries.NodeIsBehind

    return retries.retry(fetch)


class Forked(Unavailable):
    """A reorg has replaced the block that was read last, or the head that was being read."""

    def __init__(self) -> None:
        super().__init__("The chain has just been reorganised. Try again.")


class Implausible(Unavailable):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"The RPC provider gave {what}. Nothing of it was kept. Try again, or use another provider."
        )


class LogReader:
    def __init__(self, rpc: Rpc, query: Json, *, final: bool) -> None:
        """`final` is for a chain with one node and no reorgs."""
        self._rpc = rpc
        self._query = query
        self._final = final
        self._width = WIDEST
        self._too_wide = WIDEST + 1
        self._successes = 0
        keys = [query["address"], *([topic] for topic in query.get("topics", ()) if topic)]
        self._blooms = [[_bloom(choice) for choice in choices] for choices in keys]

    def read_a_part(self, after: Mark, head: Mark) -> tuple[list[Json], Mark]:
        """Some of the logs up to `head`, and the block that they reach. A long read can be kept part by part."""
        if self._final:
            end = after.number + BLOCKS_IN_A_FINAL_PART
            reached = (mark_at(self._rpc, hex(end)) if end < head.number else None) or head
            return self._read(after, reached), reached
        settled = head.number - RECENT
        if after.number >= settled:
            return self._read(after, head), head
        first = self._header(after.number)
        if after.hash not in ("", first["hash"]):
            raise Forked
        logs, end = self._ranges(after.number + 1, settled, REQUESTS_IN_A_PART)
        last = self._header(end)
        return list(self._checked(logs, first, last)), Mark(end, last["hash"])

    def is_quiet(self, after: Mark, head: Mark) -> bool:
        """Whether there has been neither a log nor a reorg. It is a quick look, which may miss the latest blocks."""
        if after.hash not in ("", self._header(after.number)["hash"]):
            return False
        logs, end = self._ranges(after.number + 1, head.number, REQUESTS_IN_A_PART)
        return not logs and end >= head.number

    def _read(self, after: Mark, head: Mark) -> list[Json]:
        """The logs of a few blocks, each with its `blockTimestamp`. An `after` with no hash is taken on trust."""
        if self._final:
            return self._ranges(after.number + 1, head.number)[0]
        try:
            return self._linked(after, head)
        except Unavailable:
            if mark_at(self._rpc, hex(head.number)) not in (None, head):
                raise Forked from None
            raise

    def _linked(self, after: Mark, head: Mark) -> list[Json]:
        """The logs of the latest blocks. It follows the parents of `head`, so that every log is from one chain."""
        recent, hash = [], head.hash
        for number in range(head.number, after.number, -1):
            recent.append(fetch_known(self._rpc, "eth_getBlockByHash", hash, False))
            if int(recent[-1]["number"], 16) != number:
                raise Implausible("a block under the wrong number")
            hash = recent[-1]["parentHash"]
        if after.hash not in ("", hash):
            raise Forked
        return [log for header in reversed(recent) for log in self._of_block(header)]

    def _ranges(self, first: int, last: int, most_requests: float = math.inf) -> tuple[list[Json], int]:
        """The logs, and the last block that was read.

        Providers word their caps differently, or just time out, so nearly any failure narrows the range.
        """
        logs: list[Json] = []
        requests = 0
        while first <= last and requests < most_requests:
            end = min(last, first + self._width - 1)
            try:
                logs += self._rpc.request(
                    "eth_getLogs", self._query | {"fromBlock": hex(first), "toBlock": hex(end)}
                )
            except (QuotaSpent, Throttled):
                raise
            except (RpcError, Unavailable) as error:
                if end == first:
                    raise
                self._narrow(end - first + 1, str(error))
                continue
            self._widen()
            first, requests = end + 1, requests + 1
        return logs, first - 1

    def _narrow(self, failed: int, complaint: str) -> None:
        """Narrows the range to the provider's cap, if its complaint names that, and otherwise by half."""
        named = _NAMED_CAP.search(complaint.replace(",", ""))
        cap = int(named[1] or named[2]) if named else failed
        self._width = cap if 0 < cap < failed else failed // 2
        self._too_wide, self._successes = self._width + 1 if cap < failed else failed, 0

    def _widen(self) -> None:
        self._successes += 1
        if self._successes > WIDEN_AFTER:  # A cap on results holds only where there are many.
            self._too_wide = WIDEST + 1
        self._width = min(self._too_wide - 1, self._width + self._width // 4 + 1)

    def _checked(self, logs: list[Json], before: Json, last: Json) -> Iterator[Json]:
        """A range's logs in order. A time or a hash that cannot be right is replaced by the block's own."""
        numbers = range(int(before["number"], 16) + 1, int(last["number"], 16) + 1)
        earliest, latest = int(before["timestamp"], 16), int(last["timestamp"], 16)
        kept = [log for log in logs if not log.get("removed")]
        if any(_number(log.get("blockNumber")) not in numbers for log in kept):
            raise Implausible("a log from outside the blocks that were asked for")
        kept.sort(key=lambda log: (int(log["blockNumber"], 16), int(log["logIndex"], 16)))
        for number, of_a_block in groupby(kept, lambda log: int(log["blockNumber"], 16)):
            found = list(of_a_block)
            hash, stamp = found[0].get("blockHash"), _number(found[0].get("blockTimestamp"))
            if _number(hash) <= 0 or not earliest <= stamp <= latest:
                header = self._header(number)
                hash, stamp = header["hash"], int(header["timestamp"], 16)
            earliest = stamp
            yield from (log | {"blockHash": hash, "blockTimestamp": hex(stamp)} for log in found)

    def _header(self, number: int) -> Json:
        header = fetch_known(self._rpc, "eth_getBlockByNumber", hex(max(0, number)), False)
        if int(header["number"], 16) != max(0, number):
            raise Implausible("a block under the wrong number")
        return header | {"number": hex(number)}

    def _of_block(self, header: Json) -> list[Json]:
        """A recent block's logs. A lagging node may say that there are none, which its bloom filter puts in doubt."""
        bloom = int(header["logsBloom"], 16)
        if not all(any(bits & bloom == bits for bits in choices) for choices in self._blooms):
            return []
        denials = 0

        def fetch() -> list[Json]:
            nonlocal denials
            with suppress(RpcError):
                if logs := self._rpc.request("eth_getLogs", self._query | {"blockHash": header["hash"]}):
                    return list(logs)
                denials += 1
            # A bloom filter has false alarms. A node that has the block's receipts can settle it.
            if denials and (receipts := self._receipts(header)) is not None:
                return [log for receipt in receipts for log in receipt["logs"] if self._wants(log)]
            if denials == DENIALS_BELIEVED:
                return []
            raise retries.NodeIsBehind

        return [log | _place_of(header) for log in retries.retry(fetch)]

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


def _place_of(header: Json) -> Json:
    return {
        "blockNumber": header["number"],
        "blockHash": header["hash"],
        "blockTimestamp": header["timestamp"],
    }


def _number(text: object) -> int:
    """A number in hex, or -1 for anything else."""
    try:
        return int(str(text), 16)
    except ValueError:
        return -1


def _bloom(item: str) -> int:
    hashed = keccak(bytes.fromhex(item[2:]))
    return sum({1 << int.from_bytes(hashed[n : n + 2]) % 2048 for n in (0, 2, 4)})
