"""What is not on the chain, such as names and guest lists, is kept as records that a player signed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from parlour.core.errors import Unavailable
from parlour.core.moves import Action
from parlour.core.types import Address

INVITATION = "bots"
"""The kind of record that calls the house bots to a room."""
NAME = "name"
TITLE = "title"
REMATCH = "rematch"
"""The kind of record that points from a finished room to its rematch. Its body is the new room's id, or nothing while that is being opened."""
PREFERENCES = "preferences"
"""The kind of record in which a player's page keeps their mutes, drafts and the like, sealed to themselves."""
READ_MARKS = "read"
"""The kind of record that holds, as JSON, the last message that a player has read in each channel of a room."""
LOAN = "loan"
"""The kind of record that tells a room that a seat is lent. Its body is `KEY EXPIRY`, or nothing once it is taken back."""
FORGET = "forget"
"""The kind of record with which a player has an arcade delete their name, messages and subscriptions."""
PROMISES = "promises"
"""The kind of record that an arcade writes itself, for the promises in a public message."""
VISIT = "visit"
"""The kind of record with which a player shows an arcade who they are."""
ARCADE = "arcade"
"""The topic of records that belong to no room. A room's topic is `pots/1`."""


@dataclass(frozen=True)
class Record:
    """Text that a player has signed, which an arcade keeps."""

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
    """How one kind of record is checked and kept."""

    check: Callable[[Any, Record], None]
    """Given the room, raises for a record that does not belong in it."""
    private: bool = False
    """Kept for the keeper, and never served."""
    piles_up: bool = False
    """Otherwise a player's new record replaces their last."""
    stand_in: Callable[[Any, Record], Action | None] | None = None
    """For a secret that was handed to the keeper: makes the action that is due from the record's player."""


class Records(Protocol):
    def find(self, topic: str, kind: str, player: Address | None = None) -> list[Record]:
        """The records of a kind, oldest first."""

    def talk(self, topic: str, player: Address | None, after: int = 0) -> list[tuple[int, Record]]:
        """A room's latest messages that are public, or from or to the player, each with its number."""

    def add(self, record: Record) -> None: ...


class LooseRecords:
    """Records that are kept only while this process runs, for a connection that has no arcade."""

    def __init__(self) -> None:
        self._records: list[Record] = []

    def find(self, topic: str, kind: str, player: Address | None = None) -> list[Record]:
        return [r for r in self._records if (r.topic, r.kind) == (topic, kind) and player in (None, r.player)]

    def talk(self, topic: str, player: Address | None, after: int = 0) -> list[tuple[int, Record]]:
        raise Unavailable("Talk is kept by an arcade. Give its address with --url.")

    def add(self, record: Record) -> None:
        self._records.append(record)
