"""The index as the source of rooms for the arcade's own players: the keeper and the house bots."""

from typing import Any

from parlour.arcade.index.index import Index
from parlour.core.game.game import Game
from parlour.core.moves import Note
from parlour.core.room import R, RoomId
from parlour.core.types import Json
from parlour.sdk.folding import MOST_NOTES

_ALL = 2**62


class OwnRooms:
    def __init__(self, index: Index, *, requests_are_free: bool) -> None:
        self._requests_are_free = requests_are_free
        self._index = index

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        self._reach(block)
        snapshot = self._index.snapshot(RoomId(game.name, id))
        snapshot.require_playable()
        room: R = snapshot.room
        return room

    def notes(self, game: Game[Any], id: int, after: int) -> dict[int, Note]:
        found = self._index.queries.notes(RoomId(game.name, id), _ALL, MOST_NOTES, after=after)
        return {note["number"]: Note(note["kind"], note["text"], note["data"]) for note in found}

    def logs(self, game: Game[Any], id: int, block: int = 0) -> list[Json]:
        self._reach(block)
        return self._index.logs(RoomId(game.name, id))

    def needs_a_long_read(self) -> bool:
        return False

    def _reach(self, block: int) -> None:
        if self._requests_are_free or self._index.block < block:
            self._index.catch_up(block)
