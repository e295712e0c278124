"""Questions that the index's file answers by itself, with no room folded."""

import json
from collections.abc import Collection, Sequence
from typing import Literal

from pydantic_core import from_json

from parlour.core.room import RoomId
from parlour.core.types import Address, Chips, Json, Seconds
from parlour.storage.database import Database

Shelf = Literal["open", "playing", "quiet", "finished", "unfinished", "all"]
"""A room that can be joined is open, until nothing has happened in it for a while. Then it is quiet."""
_SHELVES = {
    "open": "NOT is_finished AND is_joinable AND goes_quiet > :now",
    "playing": "NOT is_finished AND NOT is_joinable",
    "quiet": "NOT is_finished AND is_joinable AND goes_quiet <= :now",
    "finished": "is_finished",
    "unfinished": "NOT is_finished",
    "all": "TRUE",
}
NEWS_OF_A_KIND = 30
HEADLINES_OF_A_KIND = 4


class Queries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def rows(self, game: str, shelf: Shelf, now: Seconds, before: int, limit: int) -> list[Json]:
        """A game's rooms on one shelf, the newest first."""
        query = f"""SELECT row FROM rooms WHERE game = :game AND id < :before AND row NOTNULL AND {_SHELVES[shelf]}
            ORDER BY id DESC LIMIT :limit"""
        found = self._database.named_rows(query, game=game, now=now, before=before, limit=limit)
        return [from_json(row) for (row,) in found]

    def latest_rows(self, limit: int) -> list[Json]:
        """Rooms of every game: first the unfinished, and of those the latest to see a move."""
        query = """SELECT json_set(row, '$.game', game) FROM rooms WHERE row NOTNULL
            ORDER BY is_finished, json_extract(row, '$.active') DESC LIMIT ?"""
        return self._documents(query, limit)

    def row(self, room_id: RoomId) -> Json | None:
        return next(
            iter(self._documents("SELECT row FROM rooms WHERE room = ? AND row NOTNULL", str(room_id))), None
        )

    def rooms_of(self, player: Address) -> list[tuple[RoomId, Json, Json | None]]:
        """A player's rooms, each with its row and, if it is settled and owes the player, their part."""
        query = """SELECT game, id, row, json_extract(parts, '$."' || player || '"') FROM players JOIN rooms USING (room)
            WHERE player = ? AND row NOTNULL"""
        found = self._database.rows(query, player)
        return [(RoomId(game, id), from_json(row), part and from_json(part)) for game, id, row, part in found]

    def has_a_part(self, player: Address, room_id: RoomId | None = None) -> bool:
        """Whether the player has had a part in that room, or else in any."""
        query = "SELECT 1 FROM players WHERE player = ? AND room = coalesce(?, room) LIMIT 1"
        return bool(self._database.rows(query, player, room_id and str(room_id)))

    def players_of_unfinished_rooms(self) -> list[Address]:
        """The players who are still in a room, those of the oldest rooms first."""
        query = """SELECT player FROM players JOIN rooms USING (room) WHERE NOT is_finished
            GROUP BY player ORDER BY min(rooms.rowid)"""
        return [player for (player,) in self._database.rows(query)]

    def settled_rooms_owing(self, players: Collection[Address]) -> list[RoomId]:
        query = """SELECT DISTINCT game, rooms.id FROM rooms, json_each(parts) AS part
            WHERE parts != '{}' AND part.key IN (SELECT value FROM json_each(?))"""
        return [RoomId(*row) for row in self._database.rows(query, json.dumps(list(players)))]

    def notes(
        self, room_id: RoomId, before: int, limit: int, kinds: Sequence[str] = (), after: int = 0
    ) -> list[Json]:
        """The last notes with a number below `before`, the oldest first."""
        query = """SELECT note FROM notes WHERE room = ?1 AND number < ?2 AND number > ?5
            AND (?3 = '[]' OR json_extract(note, '$.kind') IN (SELECT value FROM json_each(?3)))
            ORDER BY number DESC LIMIT ?4"""
        return self._documents(query, str(room_id), before, json.dumps(list(kinds)), limit, after)[::-1]

    def notes_about(self, room_id: RoomId, player: Address, after: int) -> list[Json]:
        """The notes after that number in whose data the `player` is that one."""
        query = (
            "SELECT note FROM notes WHERE room = ? AND number > ? AND json_extract(note, '$.data.player') = ?"
        )
        return self._documents(query, str(room_id), after, player)

    def last_move(self, room_id: RoomId, player: Address) -> int:
        """The number of the note of the player's latest move, or 0."""
        query = "SELECT number FROM concerns WHERE room = ? AND player = ? AND is_a_move ORDER BY number DESC LIMIT 1"
        return next((number for (number,) in self._database.rows(query, str(room_id), player)), 0)

    def news(self, room_id: RoomId, player: Address, after: int) -> tuple[list[Json], int]:
        """What others and the clock did to a player after a note, and how many more such notes there are.

        It gives the latest of each kind, so that many shots cannot bury a death.
        """
        query = """SELECT note, total FROM (
                SELECT note, number, count(*) OVER () AS total,
                    row_number() OVER (PARTITION BY json_extract(note, '$.kind') ORDER BY number DESC) AS age
                FROM concerns JOIN notes USING (room, number)
                WHERE room = ? AND player = ? AND number > ? AND is_news)
            WHERE age <= ? ORDER BY number"""
        found = self._database.rows(query, str(room_id), player, after, NEWS_OF_A_KIND)
        return [from_json(note) for note, _ in found], found[0][1] - len(found) if found else 0

    def headlines(self, room_id: RoomId, player: Address, after: int) -> list[Json]:
        """The latest headlines of each kind after a note, less those that concern the player."""
        query = """SELECT note FROM (
                SELECT note, number,
                    row_number() OVER (PARTITION BY json_extract(note, '$.kind') ORDER BY number DESC) AS age
                FROM notes WHERE room = ? AND number > ? AND NOT instr(note, ?) AND json_extract(note, '$.headline'))
            WHERE age <= ? ORDER BY number"""
        return self._documents(query, str(room_id), after, player, HEADLINES_OF_A_KIND)

    def first_times(self, room_id: RoomId, after: int) -> dict[str, Seconds]:
        """Each kind of note after that number, with the time of its first."""
        query = """SELECT json_extract(note, '$.kind'), min(json_extract(note, '$.time'))
            FROM notes WHERE room = ? AND number > ? GROUP BY 1"""
        return dict(self._database.rows(query, str(room_id), after))

    def count_notes(self, room_id: RoomId) -> int:
        query = "SELECT coalesce(max(number), 0) FROM notes WHERE room = ?"
        return int(self._database.rows(query, str(room_id))[0][0])

    def rooms_with_news(self, player: Address, since: Seconds) -> list[RoomId]:
        """The rooms in which something has happened to the player since that time, and since their last move."""
        query = """SELECT room FROM concerns WHERE player = ? AND time > ? GROUP BY room
            HAVING max(number * is_news) > max(number * is_a_move)"""
        found = self._database.rows(query, player, since)
        return [room_id for (text,) in found if (room_id := RoomId.parse(text))]

    def payments(self, player: Address, skip: int, limit: int) -> list[Json]:
        """What rooms have put into a player's purse and taken out, the latest first."""
        query = """SELECT json_object('game', game, 'id', id, 'time', time, 'chips', chips, 'text', json_extract(note, '$.text'))
            FROM concerns JOIN notes USING (room, number) JOIN rooms USING (room)
            WHERE player = ? AND chips != 0 ORDER BY time DESC, room, number DESC LIMIT ? OFFSET ?"""
        return self._documents(query, player, limit, skip)

    def sum_of_payments(self, player: Address) -> Chips:
        query = "SELECT coalesce(sum(chips), 0) FROM concerns WHERE player = ?"
        return int(self._database.rows(query, player)[0][0])

    def outcomes(self, room_id: RoomId, before: int, limit: int) -> list[Json]:
        """The last outcomes with a round below `before`, the oldest first."""
        query = "SELECT outcome FROM outcomes WHERE room = ? AND number < ? ORDER BY number DESC LIMIT ?"
        return self._documents(query, str(room_id), before, limit)[::-1]

    def results(self, game: str, since: Seconds, until: Seconds) -> list[Json]:
        """Every outcome from `since` and before `until`, in the order in which they came."""
        query = """SELECT json_set(outcome, '$.room', room) FROM outcomes WHERE game = ? AND time >= ? AND time < ?
            ORDER BY time, room, number"""
        return self._documents(query, game, since, until)

    def gains_after_the_last_result(self, game: str, since: Seconds, until: Seconds) -> list[Json]:
        """For each room whose latest outcome is of that time: its `places`, and the `chips` that have moved since."""
        query = """SELECT json_set(outcome, '$.chips', json(gains)) FROM rooms JOIN outcomes USING (room)
            WHERE rooms.game = ? AND gains != '{}' AND time >= ? AND time < ?
                AND number = (SELECT max(number) FROM outcomes WHERE room = rooms.room)"""
        return self._documents(query, game, since, until)

    def count_results(self, game: str, since: Seconds, until: Seconds) -> int:
        query = "SELECT count(*) FROM outcomes WHERE game = ? AND time >= ? AND time < ?"
        return int(self._database.rows(query, game, since, until)[0][0])

    def deeds(self, player: Address) -> dict[str, int]:
        return dict(
            self._database.rows("SELECT deed, sum(change) FROM deeds WHERE player = ? GROUP BY deed", player)
        )

    def _documents(self, query: str, *values: object) -> list[Json]:
        return [from_json(text) for (text,) in self._database.rows(query, *values)]
