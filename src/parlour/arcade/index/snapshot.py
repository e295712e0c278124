"""A room as of one moment. It is the reader's own copy, so nothing that is done to it changes the index."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from parlour.arcade.index.queries import Queries
from parlour.chain.deployment import Edition
from parlour.core.errors import Diverged
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import Address, Json, Seconds


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    game: Game[Any]
    room_id: RoomId
    edition: Edition
    room: Any
    opened: Seconds
    time: Seconds
    block: int
    """Up to which the index had read."""
    revision: int
    steps: int
    """How many moves have been made."""
    players: frozenset[Address]
    """Everyone who has had a part in it."""
    diverged: str | None
    """Why the rules could follow the room no further, if they could not."""
    notes_told: int
    blocks_of_notes: Sequence[str]
    """The hash of the block at which each of the latest notes was told."""
    queries: Queries

    @property
    def event_id(self) -> str:
        """A stream's id for the latest note. It names the block, so that a note of another fork has another."""
        return f"{self.blocks_of_notes[-1]}:{self.notes_told}"

    def notes(self) -> list[Json]:
        return self._last_notes(len(self.blocks_of_notes))

    def notes_after(self, event_id: str | None) -> list[Json] | None:
        """The notes after a stream's id, or `None` if that is too old, or from another chain or fork."""
        for later, block in enumerate(reversed(self.blocks_of_notes)):
            if event_id == f"{block}:{self.notes_told - later}":
                return self._last_notes(later)
        return None

    def require_playable(self) -> None:
        if self.diverged:
            raise Diverged(self.diverged)

    def _last_notes(self, count: int) -> list[Json]:
        return self.queries.notes(self.room_id, self.notes_told + 1, count) if count else []
