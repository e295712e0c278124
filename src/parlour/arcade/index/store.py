"""The index's file: raw logs, the blocks that it has read up to, and what spans rooms."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parlour.chain.logs import Mark
from parlour.core.errors import Unavailable
from parlour.core.room import RoomId
from parlour.core.types import Address, Json
from parlour.storage import Database

MIGRATIONS = [
    """
    CREATE TABLE logs (block INTEGER, position INTEGER, topic TEXT, log TEXT, PRIMARY KEY (block, position));
    CREATE INDEX logs_of_a_room ON logs (topic, block, position);
    CREATE TABLE marks (number INTEGER PRIMARY KEY, hash TEXT)
    """,
    """
    ALTER TABLE logs RENAME COLUMN topic TO room;
    CREATE TABLE contracts (address TEXT PRIMARY KEY);
    CREATE TABLE notes (room TEXT, number INTEGER, note TEXT, PRIMARY KEY (room, number)) WITHOUT ROWID;
    CREATE TABLE outcomes (room TEXT, number INTEGER, outcome TEXT, PRIMARY KEY (room, number)) WITHOUT ROWID;
    CREATE TABLE players (player TEXT, room TEXT, PRIMARY KEY (player, room)) WITHOUT ROWID;
    CREATE INDEX players_of_a_room ON players (room)
    """,
]
MARKS_KEPT = 256
NOTES_OF_A_KIND = 4
_KEPT_OF_A_LOG = ("address", "topics", "data", "blockNumber", "blockHash", "blockTimestamp")


@dataclass
class Additions:
    """What folding has found out since the last save."""

    notes: list[tuple[RoomId, Json]] = field(default_factory=list)
    outcomes: list[tuple[RoomId, Json]] = field(default_factory=list)
    players: list[tuple[RoomId, Address]] = field(default_factory=list)


class Store:
    """The chain has all of this too, so a file that cannot be read is simply started again."""

    def __init__(self, path: Path) -> None:
        try:
            self._database = Database(path, MIGRATIONS, durable=False)
            self._database.require_sound()
        except Unavailable:
            for suffix in ("", "-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            self._database = Database(path, MIGRATIONS, durable=False)

    def marks(self) -> list[Mark]:
        """The latest first."""
        return [Mark(*row) for row in self._database.rows("SELECT * FROM marks ORDER BY number DESC")]

    def contracts(self) -> set[Address]:
        """Those whose logs are here, up to the latest mark."""
        return {address for (address,) in self._database.rows("SELECT address FROM contracts")}

    def keep_contracts(self, addresses: Collection[Address]) -> None:
        with self._database.transaction() as database:
            database.execute("DELETE FROM contracts")
            database.executemany("INSERT INTO contracts VALUES (?)", [(address,) for address in addresses])

    def logs(self, room_id: RoomId | None = None) -> Iterator[Json]:
        if room_id:
            query = "SELECT log FROM logs WHERE room = ? ORDER BY block, position"
            rows = self._database.rows(query, str(room_id))
        else:
            rows = self._database.rows("SELECT log FROM logs ORDER BY block, position")
        return (json.loads(log) for (log,) in rows)

    def add_logs(self, logs: Iterable[tuple[RoomId, Json]], mark: Mark) -> None:
        rows = [
            (
                int(log["blockNumber"], 16),
                int(log["logIndex"], 16),
                str(room_id),
                json.dumps({name: log[name] for name in _KEPT_OF_A_LOG}),
            )
            for room_id, log in logs
        ]
        with self._database.transaction() as database:
            database.executemany("INSERT INTO logs VALUES (?, ?, ?, ?)", rows)
            database.execute("INSERT INTO marks VALUES (?, ?)", mark)
            database.execute(
                "DELETE FROM marks WHERE number <= (SELECT number FROM marks ORDER BY number DESC LIMIT 1 OFFSET ?)",
                (MARKS_KEPT,),
            )

    def cut_after(self, block: int) -> list[RoomId]:
        """Returns the rooms that lost logs. All that was found out about them is dropped too."""
        with self._database.transaction() as database:
            rooms = database.execute("SELECT DISTINCT room FROM logs WHERE block > ?", (block,)).fetchall()
            database.execute("DELETE FROM logs WHERE block > ?", (block,))
            database.execute("DELETE FROM marks WHERE number > ?", (block,))
            for table in ("notes", "outcomes", "players"):
                database.executemany(f"DELETE FROM {table} WHERE room = ?", rooms)
        return [room_id for (text,) in rooms if (room_id := RoomId.parse(text))]

    def save(self, added: Additions) -> None:
        if not (added.notes or added.outcomes or added.players):
            return
        notes = [(str(room_id), note["number"], json.dumps(note)) for room_id, note in added.notes]
        outcomes = [(str(room_id), each["round"], json.dumps(each)) for room_id, each in added.outcomes]
        players = [(player, str(room_id)) for room_id, player in added.players]
        with self._database.transaction() as database:
            database.executemany("REPLACE INTO notes VALUES (?, ?, ?)", notes)
            database.executemany("REPLACE INTO outcomes VALUES (?, ?, ?)", outcomes)
            database.executemany("REPLACE INTO players VALUES (?, ?)", players)

    def last_note_number(self, room_id: RoomId) -> int:
        ((number,),) = self._database.rows("SELECT max(number) FROM notes WHERE room = ?", str(room_id))
        return number or 0

    def notes(self, room_id: RoomId, before: int, limit: int, kinds: Sequence[str] = ()) -> list[Json]:
        """The last with a number below `before`, the oldest first."""
        query = """SELECT note FROM notes WHERE room = ?1 AND number < ?2
            AND (?3 = '[]' OR json_extract(note, '$.kind') IN (SELECT value FROM json_each(?3)))
            ORDER BY number DESC LIMIT ?4"""
        return self._documents(query, str(room_id), before, json.dumps(list(kinds)), limit)[::-1]

    def latest_of_each_kind(
        self, room_id: RoomId, after: int, player: Address, *, about_them: bool
    ) -> list[Json]:
        """Headlines, and notes aimed at the player. A few of each kind, so that many shots cannot bury a death."""
        query = """SELECT note FROM (
                SELECT note, number,
                    row_number() OVER (PARTITION BY json_extract(note, '$.kind') ORDER BY number DESC) AS age
                FROM notes WHERE room = ?1 AND number > ?2 AND (instr(note, ?3) > 0) = ?4
                    AND (json_extract(note, '$.headline') OR json_extract(note, '$.data.target') = ?3))
            WHERE age <= ?5 ORDER BY number"""
        return self._documents(query, str(room_id), after, player, about_them, NOTES_OF_A_KIND)

    def logs_after(
        self, room_id: RoomId, after: tuple[int, int], contract: Address | None, limit: int
    ) -> list[Json]:
        query = """SELECT json_set(log, '$.logIndex', printf('0x%x', position)) FROM logs
            WHERE room = ?1 AND (block, position) > (?2, ?3)
                AND (?4 IS NULL OR lower(json_extract(log, '$.address')) = lower(?4))
            ORDER BY block, position LIMIT ?5"""
        return self._documents(query, str(room_id), *after, contract, limit)

    def outcomes(self, room_id: RoomId, before: int, limit: int) -> list[Json]:
        """The last with a round below `before`, the oldest first."""
        query = "SELECT outcome FROM outcomes WHERE room = ? AND number < ? ORDER BY number DESC LIMIT ?"
        return self._documents(query, str(room_id), before, limit)[::-1]

    def rooms_of(self, player: Address) -> list[RoomId]:
        rows = self._database.rows("SELECT room FROM players WHERE player = ?", player)
        return [room_id for (text,) in rows if (room_id := RoomId.parse(text))]

    def close(self) -> None:
        self._database.close()

    def _documents(self, query: str, *values: object) -> list[Json]:
        return [json.loads(text) for (text,) in self._database.rows(query, *values)]
