"""The index's file: raw logs, the blocks that it has read up to, and what has been found out about each room."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from parlour.chain.logs import Mark
from parlour.core.room import RoomId
from parlour.core.types import Address, Json, Seconds
from parlour.storage.database import Database
from parlour.storage.failures import Damaged

MIGRATIONS = [
    """
    CREATE TABLE logs (block INTEGER, position INTEGER, topic TEXT, log TEXT, PRIMARY KEY (block, position));
    CREATE INDEX logs_of_a_room ON logs (topic, block, position);
    CREATE TABLE marks (number INTEGER PRIMARY KEY, hash TEXT)
    """,
    """
    ALTER TABLE logs RENAME COLUMN topic TO room;
    -- Format 1 believed a provider that gave a log the time 0. Without their marks, those blocks are read again.
    DELETE FROM marks WHERE number >= (SELECT min(block) FROM logs WHERE json_extract(log, '$.blockTimestamp') = '0x0');
    CREATE TABLE contracts (address TEXT PRIMARY KEY);
    CREATE TABLE games (name TEXT PRIMARY KEY, code TEXT);
    CREATE TABLE rooms (
        room TEXT PRIMARY KEY, game TEXT, id INTEGER, is_settled INTEGER DEFAULT 0,
        row TEXT, is_joinable INTEGER, is_finished INTEGER, goes_quiet INTEGER, parts TEXT);
    CREATE INDEX rooms_of_a_game ON rooms (game, is_finished, id);
    CREATE INDEX rooms_that_are_live ON rooms (game) WHERE NOT is_settled;
    CREATE TABLE latest (room TEXT PRIMARY KEY, checkpoint BLOB);
    CREATE TABLE checkpoints (room TEXT, steps INTEGER, checkpoint BLOB, PRIMARY KEY (room, steps));
    CREATE TABLE notes (room TEXT, number INTEGER, note TEXT, PRIMARY KEY (room, number)) WITHOUT ROWID;
    CREATE TABLE outcomes (
        room TEXT, number INTEGER, game TEXT, time INTEGER, outcome TEXT, PRIMARY KEY (room, number));
    CREATE INDEX outcomes_in_order ON outcomes (game, time, room, number);
    CREATE TABLE deeds (
        room TEXT, number INTEGER, player TEXT, deed TEXT, change INTEGER, PRIMARY KEY (room, number, player, deed));
    CREATE INDEX deeds_of_a_player ON deeds (player);
    CREATE TABLE players (player TEXT, room TEXT, PRIMARY KEY (player, room)) WITHOUT ROWID;
    CREATE INDEX players_of_a_room ON players (room)
    """,
]
MARKS_KEPT = 256
_ROWS_AT_ONCE = 100
_KEPT_OF_A_LOG = ("address", "topics", "data", "blockNumber", "blockHash", "blockTimestamp")
_FOUND_OUT = ("latest", "checkpoints", "notes", "outcomes", "deeds", "players")

Position = tuple[int, int]
"""A log's block, and its place in that block."""


def position_of(log: Json) -> Position:
    return int(log["blockNumber"], 16), int(log["logIndex"], 16)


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


class Store:
    """The chain has all of this too, so a damaged file is simply started again."""

    def __init__(self, path: Path) -> None:
        try:
            self.database = Database(path, MIGRATIONS, durable=False)
            self.database.check_unless_large()
        except Damaged:
            for suffix in ("", "-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            self.database = Database(path, MIGRATIONS, durable=False)

    def marks(self) -> list[Mark]:
        """The latest first."""
        return [Mark(*row) for row in self.database.rows("SELECT * FROM marks ORDER BY number DESC")]

    def contracts(self) -> set[Address]:
        """Those whose logs are here, up to the latest mark."""
        return {address for (address,) in self.database.rows("SELECT address FROM contracts")}

    def keep_contracts(self, addresses: Collection[Address]) -> None:
        with self.database.transaction() as database:
            database.execute("DELETE FROM contracts")
            database.executemany("INSERT INTO contracts VALUES (?)", [(address,) for address in addresses])

    def keep_code(self, game: str, code: str) -> None:
        """What other code found out may be wrong, or unreadable. So with new code, each room is folded again."""
        if self.database.rows("SELECT 1 FROM games WHERE name = ? AND code = ?", game, code):
            return
        with self.database.transaction() as database:
            rooms = database.execute(
                "SELECT DISTINCT room FROM logs WHERE room GLOB ?", (f"{game}/*",)
            ).fetchall()
            _start_again(database, _room_ids(rooms))
            database.execute("REPLACE INTO games VALUES (?, ?)", (game, code))

    def live_rooms(self, game: str) -> list[RoomId]:
        return _room_ids(self.database.rows("SELECT room FROM rooms WHERE game = ? AND NOT is_settled", game))

    def has(self, room_id: RoomId) -> bool:
        return bool(self.database.rows("SELECT 1 FROM rooms WHERE room = ?", str(room_id)))

    def checkpoint(self, room_id: RoomId, steps: int | None = None) -> bytes | None:
        """The latest or, with `steps`, the last that has no more moves than that."""
        if steps is None:
            rows = self.database.rows("SELECT checkpoint FROM latest WHERE room = ?", str(room_id))
        else:
            query = (
                "SELECT checkpoint FROM checkpoints WHERE room = ? AND steps <= ? ORDER BY steps DESC LIMIT 1"
            )
            rows = self.database.rows(query, str(room_id), steps)
        return rows[0][0] if rows else None

    def logs_after(
        self, room_id: RoomId, after: Position, limit: int, contract: Address | None = None
    ) -> list[Json]:
        query = """SELECT json_set(log, '$.logIndex', printf('0x%x', position)) FROM logs
            WHERE room = ?1 AND (block, position) > (?2, ?3)
                AND (?4 IS NULL OR lower(json_extract(log, '$.address')) = lower(?4))
            ORDER BY block, position LIMIT ?5"""
        return [
            json.loads(log) for (log,) in self.database.rows(query, str(room_id), *after, contract, limit)
        ]

    def save(
        self, added: Additions, logs: Sequence[tuple[RoomId, Json]] = (), mark: Mark | None = None
    ) -> None:
        """With `mark`, the logs are all that there are up to that block."""
        if not (mark or added.notes or added.outcomes or added.players):
            return
        with self.database.transaction() as database:
            if mark:
                _add_logs(database, logs, mark)
            _add_findings(database, added)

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
            )
            for room_id, row, goes_quiet, parts in listings
        ]
        with self.database.transaction() as database:
            database.executemany("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
            database.executemany(
                "REPLACE INTO latest VALUES (?, ?)", [(str(id), saved) for id, saved in checkpoints]
            )

    def drop(self, room_id: RoomId) -> None:
        with self.database.transaction() as database:
            database.execute("DELETE FROM rooms WHERE room = ?", (str(room_id),))

    def cut_after(self, block: int) -> list[RoomId]:
        """Returns the rooms that lost logs. All that was found out about them is dropped too."""
        with self.database.transaction() as database:
            query = "SELECT DISTINCT +room FROM logs WHERE block > ?"  # The plus keeps SQLite off the index by room.
            rooms = _room_ids(database.execute(query, (block,)).fetchall())
            database.execute("DELETE FROM logs WHERE block > ?", (block,))
            database.execute("DELETE FROM marks WHERE number > ?", (block,))
            _start_again(database, rooms)
        return rooms

    def close(self) -> None:
        self.database.close()


def _room_ids(rows: Iterable[tuple[str]]) -> list[RoomId]:
    return [room_id for (text,) in rows if (room_id := RoomId.parse(text))]


def _start_again(database: Connection, rooms: Collection[RoomId]) -> None:
    for table in (*_FOUND_OUT, "rooms"):
        database.executemany(f"DELETE FROM {table} WHERE room = ?", [(str(room_id),) for room_id in rooms])
    _unsettle(database, rooms)


def _unsettle(database: Connection, rooms: Iterable[RoomId]) -> None:
    query = "INSERT INTO rooms (room, game, id) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET is_settled = 0 WHERE is_settled"
    database.executemany(query, [(str(room_id), *room_id) for room_id in rooms])


def _add_logs(database: Connection, logs: Sequence[tuple[RoomId, Json]], mark: Mark) -> None:
    rows = [
        (*position_of(log), str(room_id), json.dumps({name: log[name] for name in _KEPT_OF_A_LOG}))
        for room_id, log in logs
    ]
    _insert(database, "logs", rows)
    _unsettle(database, {room_id for room_id, _ in logs})
    database.execute("INSERT INTO marks VALUES (?, ?)", mark)
    oldest_kept = "SELECT number FROM marks ORDER BY number DESC LIMIT 1 OFFSET ?"
    database.execute(f"DELETE FROM marks WHERE number <= ({oldest_kept})", (MARKS_KEPT,))


def _add_findings(database: Connection, added: Additions) -> None:
    _insert(
        database, "notes", [(str(room_id), note["number"], json.dumps(note)) for room_id, note in added.notes]
    )
    _insert(database, "players", [(player, str(room_id)) for room_id, player in added.players])
    _insert(
        database, "checkpoints", [(str(room_id), steps, saved) for room_id, steps, saved in added.checkpoints]
    )
    outcomes = [
        (str(room_id), each["round"], room_id.game, each["time"], json.dumps(each))
        for room_id, each in added.outcomes
    ]
    _insert(database, "outcomes", outcomes)
    deeds = [
        (str(room_id), note["number"], *deed)
        for room_id, note in added.notes
        for deed in (note["data"] or {}).get("deeds", ())
    ]
    _insert(database, "deeds", deeds)


def _insert(database: Connection, table: str, rows: Sequence[tuple[object, ...]]) -> None:
    """Many rows go in each statement, since a thread waits for its turn again after every one."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        places = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        database.execute(f"REPLACE INTO {table} VALUES {places}", [value for row in some for value in row])
