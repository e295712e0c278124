"""The notices that wait to be sent, and how far the arcade has read. Both outlast a restart."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from parlour.core.room import RoomId
from parlour.core.types import Address, Seconds
from parlour.storage.database import open_cache

FORMAT = 1
_SCHEMA = """
    CREATE TABLE letters (
        number INTEGER PRIMARY KEY AUTOINCREMENT, service TEXT, address TEXT, refusals INTEGER, letter TEXT);
    CREATE INDEX letters_by_destination ON letters (service, address, refusals);
    CREATE TABLE rooms (room TEXT PRIMARY KEY, is_live INTEGER, bookmark TEXT);
    CREATE TABLE progress (since INTEGER, last_message INTEGER)
"""
MOST_READ_AT_ONCE = 200


class Letter(NamedTuple):
    """One thing to tell."""

    room_id: RoomId
    time: Seconds
    label: str
    """Its kind, by which a player can turn it off."""
    text: str
    player: Address | None = None
    """Whom it is for. News is for everyone."""
    note: int | None = None
    """The number of the room's note that it tells of."""
    writer: Address | None = None
    """Who wrote the message that it tells of."""
    until: Seconds | None = None
    """The deadline after which it is of no use."""


class Destination(NamedTuple):
    """Where letters go. Those that wait for one destination are sent together."""

    service: str
    address: str = ""


class Bookmark(NamedTuple):
    """How a room stood when it was last read."""

    last_note: int = 0
    awaited: Sequence[Address] = ()
    deadline: Seconds | None = None
    warn_at: Seconds | None = None
    """When to warn of the deadline, unless that has been done."""


class Outbox:
    def __init__(self, path: Path, now: Seconds, last_message: int) -> None:
        """A new outbox starts from `now` and from the message of that number, and tells of nothing earlier."""
        self._database = open_cache(path, _SCHEMA, FORMAT, checks=True)
        with self._database.transaction() as database:
            query = "INSERT INTO progress SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM progress)"
            database.execute(query, (now, last_message))
            # A backup that was put in place may have fewer messages than were read.
            database.execute("UPDATE progress SET last_message = min(last_message, ?)", (last_message,))
        self.since: Seconds
        self.last_message: int
        self.since, self.last_message = self._database.rows("SELECT * FROM progress")[0]

    def bookmark(self, room_id: RoomId) -> Bookmark:
        rows = self._database.rows("SELECT bookmark FROM rooms WHERE room = ?", str(room_id))
        return Bookmark(**json.loads(rows[0][0])) if rows else Bookmark()

    def rooms_that_were_live(self) -> list[RoomId]:
        rows = self._database.rows("SELECT room FROM rooms WHERE is_live")
        return [room_id for (topic,) in rows if (room_id := RoomId.parse(topic))]

    def add(
        self,
        letters: Iterable[tuple[Destination, Letter]],
        bookmarks: Mapping[RoomId, Bookmark],
        live_rooms: set[RoomId],
        last_message: int,
    ) -> None:
        """Keeps letters together with how far they were read, so that a crash neither loses nor repeats one."""
        with self._database.transaction() as database:
            database.executemany(
                "INSERT INTO letters VALUES (NULL, ?, ?, 0, ?)",
                [(*destination, json.dumps(letter._asdict())) for destination, letter in letters],
            )
            database.executemany(
                "REPLACE INTO rooms VALUES (?, ?, ?)",
                [
                    (str(room_id), room_id in live_rooms, json.dumps(bookmark._asdict()))
                    for room_id, bookmark in bookmarks.items()
                ],
            )
            database.execute("UPDATE progress SET last_message = ?", (last_message,))
        self.last_message = last_message

    def destinations(self) -> list[Destination]:
        return [
            Destination(*row) for row in self._database.rows("SELECT DISTINCT service, address FROM letters")
        ]

    def next_letters(self, destination: Destination) -> dict[int, Letter]:
        """By number, the letters that have been refused least often. So one that is refused holds up no other."""
        query = """SELECT number, letter FROM letters WHERE service = ?1 AND address = ?2
            AND refusals = (SELECT min(refusals) FROM letters WHERE service = ?1 AND address = ?2)
            ORDER BY number LIMIT ?3"""
        rows = self._database.rows(query, *destination, MOST_READ_AT_ONCE)
        return {number: _letter_in(stored) for number, stored in rows}

    def note_a_refusal(self, numbers: Iterable[int]) -> None:
        with self._database.transaction() as database:
            query = "UPDATE letters SET refusals = refusals + 1 WHERE number = ?"
            database.executemany(query, [(number,) for number in numbers])

    def remove(self, numbers: Iterable[int]) -> None:
        with self._database.transaction() as database:
            database.executemany("DELETE FROM letters WHERE number = ?", [(number,) for number in numbers])

    def remove_all_for(self, player: Address) -> None:
        with self._database.transaction() as database:
            database.execute("DELETE FROM letters WHERE json_extract(letter, '$.player') = ?", (player,))

    def close(self) -> None:
        self._database.close()


def _letter_in(stored: str) -> Letter:
    fields = json.loads(stored)
    return Letter(**fields | {"room_id": RoomId(*fields["room_id"])})
