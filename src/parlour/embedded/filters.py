"""The filters that libraries poll for new logs and blocks."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from parlour.chain.rpc import RpcError
from parlour.core.types import Json
from parlour.embedded.journal import Journal
from parlour.embedded.params import LogQuery

MOST = 2000
"""Past that, the one that was polled longest ago is dropped."""
MOST_BLOCKS = 256


@dataclass
class _Filter:
    query: LogQuery | None
    """`None` for one of blocks."""
    next_block: int


class Filters:
    def __init__(self, journal: Journal, logs: Callable[[LogQuery], list[Json]]) -> None:
        self._journal = journal
        self._logs = logs
        self._filters: OrderedDict[str, _Filter] = OrderedDict()
        self._lock = threading.Lock()

    def add_for_logs(self, query: LogQuery) -> str:
        query.pop("blockHash", None)
        return self._add(query)

    def add_for_blocks(self) -> str:
        return self._add(None)

    def _add(self, query: LogQuery | None) -> str:
        id = hex(secrets.randbits(128))
        with self._lock:
            self._filters[id] = _Filter(query, self._journal.head.number + 1)
            if len(self._filters) > MOST:
                self._filters.popitem(last=False)
        return id

    def remove(self, id: str) -> bool:
        with self._lock:
            return self._filters.pop(id, None) is not None

    def changes(self, id: str) -> list[Any]:
        found, head = self._find(id), self._journal.head.number
        first, found.next_block = found.next_block, head + 1
        if found.query is None:
            headers = map(self._journal.header, range(first, head + 1)[-MOST_BLOCKS:])
            return [header["hash"] for header in headers if header]
        first = max(first, _number(found.query.get("fromBlock"), 0))
        last = min(head, _number(found.query.get("toBlock"), head))
        return self._logs(found.query | {"fromBlock": hex(first), "toBlock": hex(last)})

    def all_logs(self, id: str) -> list[Json]:
        query = self._find(id).query
        return [] if query is None else self._logs(query)

    def _find(self, id: str) -> _Filter:
        with self._lock:
            if id not in self._filters:
                raise RpcError("filter not found")
            self._filters.move_to_end(id)
            return self._filters[id]


def _number(tag: Any, otherwise: int) -> int:
    return int(tag, 16) if str(tag).startswith("0x") else otherwise
