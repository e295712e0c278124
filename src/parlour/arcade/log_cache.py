"""The index's file: raw logs, and the hashes of the blocks that it has read up to."""

import json
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from parlour.chain.logs import Mark
from parlour.core.errors import Unavailable
from parlour.core.types import Json
from parlour.storage import explained, open_database

FORMAT = 1
MARKS_KEPT = 256
_SCHEMA = """
CREATE TABLE logs (block INTEGER, position INTEGER, topic TEXT, log TEXT, PRIMARY KEY (block, position));
CREATE INDEX logs_of_a_room ON logs (topic, block, position);
CREATE TABLE marks (number INTEGER PRIMARY KEY, hash TEXT)
"""
_KEPT = ("address", "topics", "data", "blockNumber", "blockHash", "blockTimestamp")


class LogCache:
    """The chain has all of this too, so a file that cannot be read is simply started again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        try:
            self._database = open_database(path, _SCHEMA, FORMAT, durable=False)
            sound = self._rows("PRAGMA quick_check(1)") == [("ok",)]
        except Unavailable:
            sound = False
        if not sound:
            for suffix in ("", "-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            self._database = open_database(path, _SCHEMA, FORMAT, durable=False)

    def marks(self, limit: int = MARKS_KEPT) -> list[Mark]:
        """The latest first."""
        return [Mark(*row) for row in self._rows("SELECT * FROM marks ORDER BY number DESC LIMIT ?", limit)]

    def logs(self, topic: str | None = None) -> Iterable[tuple[str, Json]]:
        where, values = ("WHERE topic = ?", [topic]) if topic else ("", [])
        rows = self._rows(f"SELECT topic, log FROM logs {where} ORDER BY block, position", *values)
        return ((topic, json.loads(log)) for topic, log in rows)

    def extend(self, logs: Iterable[tuple[str, Json]], mark: Mark) -> None:
        rows = [
            (
                int(log["blockNumber"], 16),
                int(log["logIndex"], 16),
                topic,
                json.dumps({k: log[k] for k in _KEPT}),
            )
            for topic, log in logs
        ]
        with self._lock, explained(self._path), self._database as database:
            database.executemany("INSERT INTO logs VALUES (?, ?, ?, ?)", rows)
            database.execute("INSERT INTO marks VALUES (?, ?)", mark)
            database.execute(
                "DELETE FROM marks WHERE number <= (SELECT number FROM marks ORDER BY number DESC LIMIT 1 OFFSET ?)",
                (MARKS_KEPT,),
            )

    def cut_after(self, block: int) -> set[str]:
        """Returns the topics of the rooms that lost logs."""
        topics = {topic for (topic,) in self._rows("SELECT DISTINCT topic FROM logs WHERE block > ?", block)}
        with self._lock, explained(self._path), self._database as database:
            database.execute("DELETE FROM logs WHERE block > ?", (block,))
            database.execute("DELETE FROM marks WHERE number > ?", (block,))
        return topics

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, explained(self._path):
            return self._database.execute(query, values).fetchall()
