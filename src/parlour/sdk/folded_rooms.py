"""Rooms as a client folds them for itself. It asks only for the logs that it has not yet read."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic

from parlour.chain.deployment import Deployment
from parlour.chain.log_store import START, position_of
from parlour.core.game.game import Game
from parlour.core.moves import Note
from parlour.core.room import R, RoomId
from parlour.core.types import Json, Seconds
from parlour.sdk.checkpoints import Checkpoints
from parlour.sdk.folding import MOST_NOTES, Fold, no_such_room, notes_of_the_clock
from parlour.sdk.log_sources import LogSource

LOGS_BETWEEN_CHECKPOINTS = 200


@dataclass
class _Story(Generic[R]):
    """A fold, with its latest notes. They are numbered as an arcade numbers them, from the opening's 1."""

    fold: Fold[R]
    last_log: Json | None = None
    notes: deque[Note] = field(default_factory=lambda: deque(maxlen=MOST_NOTES))
    last_number: int = 0
    logs_since_the_checkpoint: int = 0

    def read(self, log: Json) -> None:
        if move := self.fold.read(log):
            self._tell(self.notes_until(move.time) + self.fold.play(move))
        elif self.fold.opening and not self.last_number:
            self._tell([self.fold.note_of_the_opening()])
        self.last_log = log
        self.logs_since_the_checkpoint += 1

    def notes_until(self, now: Seconds) -> list[Note]:
        if self.fold.room is None or self.last_log is None:
            return []
        return notes_of_the_clock(
            self.fold.game, self.fold.room, int(self.last_log["blockTimestamp"], 16), now
        )

    def _tell(self, notes: list[Note]) -> None:
        self.notes += notes
        self.last_number += len(notes)


class FoldedRooms:
    def __init__(
        self,
        source: LogSource,
        deployment: Deployment,
        now: Callable[[], Seconds] = lambda: 0,
        checkpoints: Checkpoints | None = None,
    ) -> None:
        self._source = source
        self._deployment = deployment
        self._now = now
        self._checkpoints = checkpoints
        self._stories: dict[RoomId, _Story[Any]] = {}
        self._lock = threading.Lock()

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        with self._lock:
            story = self._story(game, id, block)
            assert story.fold.room
            return story.fold.room.copy()

    def notes(self, game: Game[Any], id: int, after: int) -> dict[int, Note]:
        now = self._now()  # First, so that no move from before that time is missing.
        with self._lock:
            story = self._story(game, id, 0)
            first = story.last_number - len(story.notes) + 1
            notes = [*story.notes, *story.notes_until(now)]
        return {number: note for number, note in enumerate(notes, first) if number > after}

    def logs(self, game: Game[Any], id: int, block: int = 0) -> list[Json]:
        with self._lock:
            return self._source.logs(_room_id(game, id), START, block)

    def needs_a_long_read(self) -> bool:
        return self._source.needs_a_long_read()

    def _story(self, game: Game[R], id: int, block: int) -> _Story[R]:
        room_id = _room_id(game, id)
        story = self._stories.get(room_id)
        if story is None and self._checkpoints:
            story = self._checkpoints.load(game, id)
        logs = self._logs_after(story.last_log, room_id, block) if story and story.last_log else None
        if story is None or logs is None:
            story = _Story(Fold(game, id, self._deployment.edition_of_room(game.name, id)))
            logs = self._source.logs(room_id, START, block)
        self._stories.pop(room_id, None)  # A log that the rules refuse may leave the room half changed.
        for log in logs:
            story.read(log)
        if story.fold.room is None:
            raise no_such_room(game, id)
        if self._checkpoints and story.logs_since_the_checkpoint >= LOGS_BETWEEN_CHECKPOINTS:
            story.logs_since_the_checkpoint = 0
            self._checkpoints.save(game, id, story)
        self._stories[room_id] = story
        return story

    def _logs_after(self, last: Json, room_id: RoomId, block: int) -> list[Json] | None:
        """The logs that follow the last that was read, or `None` if a reorg or a restore has undone that."""
        number, place = position_of(last)
        logs = self._source.logs(room_id, (number, place - 1), block)
        return logs[1:] if logs[:1] == [last] else None


def _room_id(game: Game[Any], id: int) -> RoomId:
    if not 0 < id < 2**63:
        raise no_such_room(game, id)
    return RoomId(game.name, id)
