"""One room as the index holds it: its state, its recent story, and when it last changed."""

from collections import deque
from collections.abc import Callable
from typing import Any

from parlour.core.game import Game
from parlour.core.moves import Move, Note, Opening
from parlour.core.types import Json, Seconds

NOTES_KEPT = 200

Listener = Callable[["Entry", Note, Seconds], None]


class Entry:
    def __init__(
        self, game: Game[Any], id: int, opening: Opening, block_hash: str, listener: Listener
    ) -> None:
        self.game = game
        self.id = id
        self.topic = f"{game.name}/{id}"
        self.room = game.open(id, opening)
        self.steps = 0
        self.time = opening.time
        """The story is told up to here."""
        self._block_hash = block_hash
        self._listener = listener
        self._notes: deque[tuple[str, Json]] = deque(maxlen=NOTES_KEPT)
        self._told = 0
        self._revision = object()
        self._stale_at: Seconds | None = 0
        self._tell(Note("open", f"{opening.creator} opened the {game.noun}"), opening.time)

    @property
    def event_id(self) -> str:
        return self._notes[-1][0]

    def play(self, move: Move, block_hash: str) -> None:
        self._pass_time(move.time)
        notes = self.game.play(self.room, move)
        self.steps += 1
        self._block_hash = block_hash
        self.touch()
        for note in notes:
            self._tell(note, move.time)

    def touch(self) -> None:
        self._stale_at = 0

    def revision(self, now: Seconds) -> object:
        """A token that is replaced whenever a move, a record or the clock changes the room."""
        if self._stale_at is not None and now >= self._stale_at:
            self._pass_time(now)
            self._revision = object()
            self._stale_at = self.game.next_change(self.room, self.time)
        return self._revision

    def notes_after(self, event_id: str | None) -> list[Json] | None:
        """`None` for an id that is too old, or from another chain or fork."""
        later: list[Json] = []
        for id, note in reversed(self._notes):
            if id == event_id:
                return later[::-1]
            later.append(note)
        return None

    def notes(self) -> list[Json]:
        return [note for _, note in self._notes]

    def _pass_time(self, now: Seconds) -> None:
        if now > self.time:
            for time, note in self.game.tidings(self.room, self.time, now):
                self._tell(note, time)
            self.time = now

    def _tell(self, note: Note, time: Seconds) -> None:
        self._told += 1
        told = note._asdict() | {"number": self._told, "step": self.steps, "time": time}
        self._notes.append((f"{self._block_hash}:{self._told}", told))
        self._listener(self, note, time)
