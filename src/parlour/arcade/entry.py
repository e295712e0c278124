"""One room as the index holds it: its state, its recent story, and when it last changed."""

from collections import deque
from typing import Any

from parlour.core.game import Game
from parlour.core.moves import Move, Note, Opening
from parlour.core.types import Json, Seconds

NOTES_KEPT = 200


class Entry:
    def __init__(self, game: Game[Any], id: int, opening: Opening, block_hash: str) -> None:
        self.game = game
        self.id = id
        self.topic = f"{game.name}/{id}"
        self.room = game.open(id, opening)
        self.steps = 0
        self.time = opening.time
        self._notes: deque[Json] = deque(maxlen=NOTES_KEPT)
        self._notes_told = 0
        self._notes_by_event: dict[str, int] = {}
        self._revision = object()
        self._stale_at: Seconds | None = 0
        self._tell([Note("open", f"{opening.creator} opened the {game.noun}")], block_hash)

    def play(self, move: Move, block_hash: str) -> list[Note]:
        notes = self.game.play(self.room, move)
        self.steps += 1
        self.time = move.time
        self._tell(notes, block_hash)
        return notes

    def touch(self) -> None:
        self._stale_at = 0

    def revision(self, now: Seconds) -> object:
        """A token that is replaced whenever a move, a record or the clock changes the room."""
        if self._stale_at is not None and now >= self._stale_at:
            self._revision = object()
            self._stale_at = self.game.next_change(self.room, max(now, self.time))
        return self._revision

    def notes_after(self, event_id: str | None) -> list[Json] | None:
        """`None` for an id that is too old, or from another chain or fork."""
        if event_id not in self._notes_by_event:
            return None
        return [note for note in self._notes if note["number"] > self._notes_by_event[event_id]]

    def notes(self) -> list[Json]:
        return list(self._notes)

    def _tell(self, notes: list[Note], block_hash: str) -> None:
        for note in notes:
            self._notes_told += 1
            self._notes.append(
                note._asdict() | {"number": self._notes_told, "step": self.steps, "time": self.time}
            )
        self.event_id = f"{block_hash}:{self.steps}"
        self._notes_by_event[self.event_id] = self._notes_told
        if len(self._notes_by_event) > NOTES_KEPT // 4:
            del self._notes_by_event[next(iter(self._notes_by_event))]
        self.touch()
