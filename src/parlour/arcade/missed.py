"""What a player has missed: the lines of a story that concern them, that they have not read, and that are still true."""

from collections.abc import Mapping
from typing import Any

from parlour.arcade.index.index import Index
from parlour.arcade.records.messages import Messages
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.talk import STORY
from parlour.core.types import WEEK, Address, Json

NEWS_FOR = WEEK
"""How long a player's list of rooms tells of what they have not read."""


class MissedNews:
    def __init__(self, index: Index, messages: Messages, games: Mapping[str, Game[Any]]) -> None:
        self._index = index
        self._queries = index.queries
        self._messages = messages
        self._games = games

    def in_a_room(self, room_id: RoomId, player: Address, after: int) -> Json:
        """What happened after a note or, if that is later, after the player's last move."""
        after = max(after, self._queries.last_move(room_id, player))
        yours, left_out = self._queries.news(room_id, player, after)
        return {
            "count": max(0, self._queries.count_notes(room_id) - after),
            "kinds": self._queries.first_times(room_id, after),
            "yours": self._still_true(room_id, yours),
            "left_out": left_out,
            "others": self._queries.headlines(room_id, player, after),
        }

    def in_each_room(self, player: Address) -> dict[RoomId, list[Json]]:
        """What has lately happened to a player, and has not been shown on any of their devices."""
        found = {}
        for room_id in self._queries.rooms_with_news(player, self._index.now() - NEWS_FOR):
            if room_id.game in self._games:
                mark = self._messages.read_marks(str(room_id), player).get(STORY, 0)
                after = max(mark, self._queries.last_move(room_id, player))
                found[room_id] = self._still_true(room_id, self._queries.news(room_id, player, after)[0])
        return found

    def _still_true(self, room_id: RoomId, notes: list[Json]) -> list[Json]:
        notices = self._games[room_id.game].page.notices
        checks = {kind: notice.holds for kind, notice in notices.items() if notice.holds}
        if not any(note["kind"] in checks for note in notes):
            return notes
        now = self._index.snapshot(room_id)
        return [
            note
            for note in notes
            if note["kind"] not in checks or checks[note["kind"]](now.room, note["data"], now.time)
        ]
