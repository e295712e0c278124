"""The index's file: what has been found out about each room, beside the logs that it came from."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from pydantic_core import to_json

from parlour.chain import log_store
from parlour.core.room import RoomId
from parlour.core.types import Address, Chips, Json, Seconds
from parlour.storage.database import Database, insert_many, open_cache

FORMAT = 3
_SCHEMA = f"""{log_store.SCHEMA};
    CREATE TABLE contracts (address TEXT PRIMARY KEY);
    CREATE TABLE games (name TEXT PRIMARY KEY, code TEXT);
    CREATE TABLE rooms (
        room TEXT PRIMARY KEY, game TEXT, id INTEGER, is_settled INTEGER DEFAULT 0,
        row TEXT, is_joinable INTEGER, is_finished INTEGER, goes_quiet INTEGER, parts TEXT, gains TEXT);
    CREATE INDEX rooms_of_a_game ON rooms (game, is_finished, id);
    CREATE INDEX rooms_that_are_live ON rooms (game) WHERE NOT is_settled;
    CREATE TABLE latest (room TEXT PRIMARY KEY, checkpoint BLOB);
    CREATE TABLE checkpoints (room TEXT, steps INTEGER, checkpoint BLOB, PRIMARY KEY (room, steps));
    CREATE TABLE notes (room TEXT, number INTEGER, note TEXT, PRIMARY KEY (room, number)) WITHOUT ROWID;
    CREATE TABLE concerns (
        player TEXT, room TEXT, number INTEGER, time INTEGER, is_news INTEGER, is_a_move INTEGER, chips INTEGER,
        PRIMARY KEY (room, player, number)) WITHOUT ROWID;
    CREATE INDEX concerns_of_a_player ON concerns (player, time);
    CREATE TABLE outcomes (
        room TEXT, number INTEGER, game TEXT, time INTEGER, outcome TEXT, PRIMARY KEY (room, number));
    CREATE INDEX outcomes_in_order ON outcomes (game, time, room, number);
    CREATE TABLE deeds (
        room TEXT, number INTEGER, player TEXT, deed TEXT, change INTEGER, PRIMARY KEY (room, number, player, deed));
    CREATE INDEX deeds_of_a_player ON deeds (player);
    CREATE TABLE players (player TEXT, room TEXT, PRIMARY KEY (player, room)) WITHOUT ROWID;
    CREATE INDEX players_of_a_room ON players (room)
"""
_FOUND_OUT = ("latest", "checkpoints", "notes", "concerns", "outcomes", "deeds", "players")


def open_file(path: Path, *, checks: bool = False) -> Database:
    return open_cache(path, _SCHEMA, FORMAT, checks=checks)


@dataclass
class Additions:
    """What folding has found out since the last save."""

    notes: list[tuple[RoomId, Json]] = field(default_factory=list)
    outcomes: list[tuple[RoomId, Json]] = field(default_factory=list)
    players: list[tuple[RoomId, Address]] = field(default_factory=list)
    checkpoints: list[tuple[RoomId, int, bytes]] = field(default_factory=list)
    movers: set[Address] = field(default_factory=set)


class Listing(NamedTuple):
    """What lists need of a room, so that they need not fold it."""

    room_id: RoomId
    row: Json
    goes_quiet: Seconds
    parts: dict[Address, Json] | None
    """Once nothing but a claim can change the room: the parts of those whom it owes."""
    gains: dict[Address, Chips]
    """What purses have gained since the room's last outcome, if it has had one."""


class Store:
    """Writes down what the index has found out. `Queries` reads it."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def contracts(self) -> set[str]:
        """The contracts whose logs are here, up to the latest mark."""
        return {address for (address,) in self.database.rows("SELECT address FROM contracts")}

    def keep_contracts(self, addresses: Collection[str]) -> None:
        with self.database.transaction() as database:
            database.execute("DELETE FROM contracts")
            database.executemany("INSERT INTO contracts VALUES (?)", [(address,) for address in addresses])

    def keep_code(self, game: str, code: str) -> None:
        """Notes a game's code. If that is new its rooms are folded again, since what other code found out may be wrong."""
        if self.database.rows("SELECT 1 FROM games WHERE name = ? AND code = ?", game, code):
            return
        with self.database.transaction() as database:
            rooms = database.execute("SELECT room FROM rooms WHERE game = ?", (game,)).fetchall()
            start_again(database, _room_ids(rooms))
            database.execute("REPLACE INTO games VALUES (?, ?)", (game, code))

    def live_rooms(self, game: str) -> list[RoomId]:
        return _room_ids(self.database.rows("SELECT room FROM rooms WHERE game = ? AND NOT is_settled", game))

    def has(self, room_id: RoomId) -> bool:
        return bool(self.database.rows("SELECT 1 FROM rooms WHERE room = ?", str(room_id)))

    def checkpoint(self, room_id: RoomId, steps: int | None = None) -> bytes | None:
        """A room's latest checkpoint or, with `steps`, the last that has no more moves than that."""
        if steps is None:
            rows = self.database.rows("SELECT checkpoint FROM latest WHERE room = ?", str(room_id))
        else:
            query = (
                "SELECT checkpoint FROM checkpoints WHERE room = ? AND steps <= ? ORDER BY steps DESC LIMIT 1"
            )
            rows = self.database.rows(query, str(room_id), steps)
        return rows[0][0] if rows else None

    def save(self, added: Additions) -> None:
        if added.notes or added.outcomes or added.players:
            with self.database.transaction() as database:
                add_findings(database, added)

    def save_rooms(self, listings: Iterable[Listing], checkpoints: Iterable[tuple[RoomId, bytes]]) -> None:
        rows = [
            (
                str(room_id),
                *room_id,
                parts is not None,
                json.dumps(row),
                row["joinable"],
                row["finished"],
                goes_quiet,
                json.dumps(parts or {}),
                json.dumps(gains),
            )
            for room_id, row, goes_quiet, parts, gains in listings
        ]
        with self.database.transaction() as database:
            database.executemany("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
            database.executemany(
                "REPLACE INTO latest VALUES (?, ?)", [(str(id), saved) for id, saved in checkpoints]
            )

    def drop(self, room_id: RoomId) -> None:
        with self.database.transaction() as database:
            database.execute("DELETE FROM rooms WHERE room = ?", (str(room_id),))


def _room_ids(rows: Iterable[tuple[str]]) -> list[RoomId]:
    return [room_id for (text,) in rows if (room_id := RoomId.parse(text))]


def start_again(database: Connection, rooms: Collection[RoomId]) -> None:
    """Drops all that was found out about the rooms, so that they are folded again."""
    for table in (*_FOUND_OUT, "rooms"):
        database.executemany(f"DELETE FROM {table} WHERE room = ?", [(str(room_id),) for room_id in rooms])
    unsettle(database, rooms)


def unsettle(database: Connection, rooms: Iterable[RoomId]) -> None:
    """Marks rooms as live, so that a start folds them."""
    query = "INSERT INTO rooms (room, game, id) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET is_settled = 0 WHERE is_settled"
    database.executemany(query, [(str(room_id), *room_id) for room_id in rooms])


def add_findings(database: Connection, added: Additions) -> None:
    insert_many(
        database,
        "notes",
        [(str(room_id), note["number"], to_json(note).decode()) for room_id, note in added.notes],
    )
    insert_many(database, "concerns", [row for each in added.notes for row in _concerns(*each)])
    insert_many(database, "players", [(player, str(room_id)) for room_id, player in added.players])
    insert_many(
        database, "checkpoints", [(str(room_id), steps, saved) for room_id, steps, saved in added.checkpoints]
    )
    outcomes = [
        (str(room_id), each["round"], room_id.game, each["time"], json.dumps(each))
        for room_id, each in added.outcomes
    ]
    insert_many(database, "outcomes", outcomes)
    deeds = [
        (str(room_id), note["number"], *deed)
        for room_id, note in added.notes
        for deed in (note["data"] or {}).get("deeds", ())
    ]
    insert_many(database, "deeds", deeds)


def _concerns(room_id: RoomId, note: Json) -> Iterator[tuple[object, ...]]:
    """A row for each player whom a note concerns. A claim is no sign that they were looking, since pages send it unasked."""
    for player in note["concerns"]:
        is_news = note["by"] != player
        is_a_move = not is_news and note["kind"] != "claim"
        yield (
            player,
            str(room_id),
            note["number"],
            note["time"],
            is_news,
            is_a_move,
            note["chips"].get(player, 0),
        )
