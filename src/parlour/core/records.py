"""What is not on the chain, such as names and guest lists, is kept as records that a player signed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from parlour.core.types import Address

ARCADE = "arcade"
"""The topic of records that belong to no room. A room's topic is `pots/1`."""


@dataclass(frozen=True)
class Record:
    topic: str
    kind: str
    player: Address
    serial: int
    """Rises with each of a player's records of one kind and topic, so an old one cannot be replayed."""
    body: str
    signature: str = ""

    def signed_text(self, deployment: str) -> str:
        return f"Parlour record 1\n{deployment}\n{self.topic}\n{self.kind}\n{self.serial}\n{self.body}"


@dataclass(frozen=True)
class RecordKind:
    check: Callable[[Any, Record], None]
    """Given the room, raises for a record that does not belong in it."""
    private: bool = False
    """Kept for the keeper, and never served."""


class Records(Protocol):
    def find(self, topic: str, kind: str) -> list[Record]:
        """The records of a kind, oldest first."""

    def add(self, record: Record) -> None: ...
