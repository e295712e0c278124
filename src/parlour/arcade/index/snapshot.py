"""A room as of one moment. It is the reader's own copy, so nothing that is done to it changes the index."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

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
    recent_notes: Sequence[tuple[str, Json]]
    """Each with its id in a stream."""

    @property
    def event_id(self) -> str:
        return self.recent_notes[-1][0]

    def notes(self) -> list[Json]:
        return [note for _, note in self.recent_notes]

    def notes_after(self, event_id: str | None) -> list[Json] | None:
        """The notes after a stream's id, or `None` if that is too old, or from another chain or fork."""
        later: list[Json] = []
        for id, note in reversed(self.recent_notes):
            if id == event_id:
                return later[::-1]
            later.append(note)
        return None

    def require_playable(self) -> None:
        if self.diverged:
            raise Diverged(self.diverged)
