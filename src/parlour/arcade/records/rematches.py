"""A finished room's one rematch. A page first says that it is opening one, so that two who ask together get the same."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from parlour.arcade.index.index import Index
from parlour.arcade.replies.rooms import Rematch
from parlour.core.errors import BadInput, Refusal, RematchTaken
from parlour.core.records import REMATCH, Record
from parlour.core.room import RoomId
from parlour.core.types import Address

SECONDS_TO_OPEN_ONE = 30


class Rematches:
    def __init__(self, index: Index, find: Callable[[str, str], list[Record]]) -> None:
        self._index = index
        self._find = find
        self._being_opened: dict[str, tuple[Address, float]] = {}
        """By topic: who is opening its rematch, and until when the others wait for them."""

    def standing(self, records: Iterable[Record]) -> Rematch | None:
        """The first rematch among a room's records that has not been called off."""
        for record in records:
            game = record.topic.partition("/")[0]
            if record.body and not self._index.was_called_off(RoomId(game, int(record.body))):
                return {"id": int(record.body), "by": record.player}
        return None

    def check(self, room: Any, record: Record) -> None:
        played = RoomId.parse(record.topic)
        assert played
        snapshot = self._index.snapshot(played)
        if record.player not in (room.creator, *snapshot.game.summary(room, snapshot.time).players):
            raise Refusal("Only somebody who took part, as a player or its creator, can offer a rematch.")
        if not record.body:
            self._let_them_open_it(record)
            return
        rematch = RoomId.parse(f"{played.game}/{record.body[:18]}")
        if rematch is None or rematch.id <= played.id or str(rematch.id) != record.body:
            raise BadInput("A rematch is the id of a later room of the same game.")
        if self._index.snapshot(rematch).room.creator != record.player:
            raise Refusal("A player can offer a rematch only in a room that they opened.")
        self._being_opened.pop(record.topic, None)

    def _let_them_open_it(self, record: Record) -> None:
        now = time.monotonic()
        self._being_opened = {topic: each for topic, each in self._being_opened.items() if each[1] > now}
        opener, _ = self._being_opened.get(record.topic, (record.player, 0))
        if opener != record.player or self.standing(self._find(record.topic, REMATCH)):
            raise RematchTaken
        self._being_opened[record.topic] = record.player, now + SECONDS_TO_OPEN_ONE
