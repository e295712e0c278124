"""The session keys that players have let speak for them."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from parlour.core.records import Record
from parlour.core.sessions import Grant, in_force
from parlour.core.types import Address, Seconds


class Sessions:
    def __init__(self, records: Iterable[Record], now: Callable[[], Seconds]) -> None:
        self._now = now
        self._grants: dict[Address, list[Grant]] = defaultdict(list)
        for record in records:
            self.note(record)

    def note(self, record: Record) -> None:
        self._grants[record.player].append(Grant.parse(record.body))

    def in_force(self, player: Address, key: Address) -> list[Grant]:
        return [grant for grant in in_force(self._grants.get(player, ()), self._now()) if grant.key == key]

    def covers(self, player: Address, key: Address, topic: str) -> bool:
        return any(grant.covers(topic) for grant in self.in_force(player, key))
