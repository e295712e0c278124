"""Rooms that are read from a node alone, so that nobody has to trust an arcade, or to have one."""

import threading
from collections import deque
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

from parlour.chain.deployment import Deployment
from parlour.chain.rpc import Rpc
from parlour.core.game.game import Game
from parlour.core.moves import Note
from parlour.core.room import R, RoomId
from parlour.core.types import Json, Seconds
from parlour.sdk.folding import MOST_NOTES, Fold, no_such_room, notes_of_the_clock
from parlour.sdk.log_store import LogStore


class _Story(Generic[R]):
    """A fold, with its latest notes. They are numbered as an arcade numbers them, from the opening's 1."""

    def __init__(self, fold: Fold[R]) -> None:
        self.fold = fold
        self.last_log: Json | None = None
        self.time = 0
        self.notes: deque[Note] = deque(maxlen=MOST_NOTES)
        self.last_number = 1

    def read(self, log: Json) -> None:
        if move := self.fold.read(log):
            notes = self.notes_until(move.time) + self.fold.play(move)
            self.notes += notes
            self.last_number += len(notes)
        self.last_log, self.time = log, int(log["blockTimestamp"], 16)

    def notes_until(self, now: Seconds) -> list[Note]:
        return notes_of_the_clock(self.fold.game, self.fold.room, self.time, now) if self.fold.room else []


class ChainRooms:
    def __init__(
        self,
        rpc: Rpc,
        deployment: Deployment,
        path: Path | None = None,
        now: Callable[[], Seconds] = lambda: 0,
    ) -> None:
        """What it reads is kept at `path`, if there is one."""
        self._rpc = rpc
        self._deployment = deployment
        self._path = path
        self._now = now
        self._stories: dict[RoomId, _Story[Any]] = {}
        self._lock = threading.Lock()

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        with self._lock:
            story = self._story(game, id, block)
            assert story.fold.room
            return story.fold.room.copy()

    def notes(self, game: Game[Any], id: int, after: int) -> dict[int, Note]:
        with self._lock:
            story = self._story(game, id, 0)
            first = story.last_number - len(story.notes) + 1
            notes = [*story.notes, *story.notes_until(self._now())]
        return {number: note for number, note in enumerate(notes, first) if number > after}

    def logs(self, game: Game[Any], id: int, block: int = 0) -> list[Json]:
        with self._lock:
            self._store.catch_up(block)
            return self._logs_from(game, id, 0)

    def needs_a_long_read(self) -> bool:
        return self._path is not None and self._store.is_far_behind()

    @cached_property
    def _store(self) -> LogStore:
        return LogStore(self._rpc, self._deployment, self._path)

    def _story(self, game: Game[R], id: int, block: int) -> _Story[R]:
        self._store.catch_up(block)
        story, logs = self._stories.pop(RoomId(game.name, id), None), []
        if story and story.last_log:
            logs = self._logs_from(game, id, int(story.last_log["blockNumber"], 16))
        if story and story.last_log in logs:
            logs = logs[logs.index(story.last_log) + 1 :]
        else:  # It is new, or a reorg has undone its last log.
            story = _Story(Fold(game, id, self._deployment.edition_of_room(game.name, id)))
            logs = self._logs_from(game, id, 0)
        for log in logs:
            story.read(log)
        if story.fold.room is None:
            raise no_such_room(game, id)
        self._stories[RoomId(game.name, id)] = story
        return story

    def _logs_from(self, game: Game[Any], id: int, block: int) -> list[Json]:
        if not 0 < id < 2**256:
            return []
        contracts = self._deployment.edition_of_room(game.name, id).contracts
        return self._store.of_room(list(contracts.values()), id, block)
