"""SQLite files."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from parlour.core.errors import Unavailable
from parlour.storage.failures import Damaged, TooNew, explained
from parlour.storage.privacy import close_to_others
from parlour.storage.tally import Tally

Access = Literal["own", "shared", "read"]
"""Whether this process alone writes to a file, or several do, or it only reads another's.

A shared file has no write-ahead log, which SQLite before 3.51.3 can corrupt when two connections write at once.
"""

_opened: set[Path] = set()
"""By this process. Reading such a file by any other means would drop SQLite's locks on it."""
_ROWS_AT_ONCE = 100
LARGEST_CHECKED_AT_A_START = 64 * 2**20
"""Checking a file takes seconds for each gigabyte, so the arcade checks larger ones once it is running."""


def format_of(path: Path) -> int:
    """A file's format, or 0 if it is missing or cannot be read."""
    if path.exists():
        _require_its_own_log(path)
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as database:
            return int(database.execute("PRAGMA user_version").fetchone()[0])
    return 0


def _require_its_own_log(path: Path) -> None:
    """Refuses a backup that has another's `-wal` file beside it, which SQLite would apply all the same."""
    log = path.with_name(f"{path.name}-wal")
    with explained(path):
        if log.exists() and log.stat().st_size and path not in _opened:
            with path.open("rb") as file:
                is_a_backup = file.read(20)[18:] == b"\x01\x01"
            if is_a_backup:
                raise Unavailable(
                    f"{path} was copied from a backup, and {log.name} was left by the arcade that ran here "
                    "before. They do not belong together. Put the backup in place with `parlour restore`."
                )


def require_sound(path: Path) -> None:
    """Raises `Damaged` for a file that fails SQLite's check. It reads the whole file, on a connection of its own."""
    with explained(path), closing(reader(path)) as database:
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(path, verdict.splitlines()[-1])


def reader(path: Path) -> sqlite3.Connection:
    """A connection for reading. SQLite writes beside a file even then, unless it is told that nothing can change there."""
    is_frozen = not os.access(path.parent, os.W_OK) and not path.with_name(f"{path.name}-wal").exists()
    with explained(path):
        database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable={int(is_frozen)}", uri=True)
        try:
            database.execute("PRAGMA schema_version")
        except BaseException:
            database.close()
            raise
    return database


def refuse_if_newer(path: Path, version: int) -> None:
    """Raises `TooNew` for a later format. Whatever else is wrong with the file is left for its reader to find."""
    if (found := format_of(path)) > version:
        raise TooNew(path, found, version)


class Database:
    """A SQLite file that any thread may use.

    `migrations[n]` is the script that takes the file from format n to the next, so the first makes a new one.
    """

    def __init__(
        self,
        path: Path,
        migrations: Sequence[str],
        *,
        durable: bool = True,
        tally: str | None = None,
        access: Access = "own",
    ) -> None:
        """Opens the file, and brings it up to the latest format.

        Unless it is `durable`, a power cut may undo its last commits, but never damages it. `tally` is a query
        for a count that only ever rises. With it, a file that has lost its end is refused.
        """
        self.path = path
        self._lock = threading.RLock()
        self._count = tally if path.name != ":memory:" else None
        refuse_if_newer(path, len(migrations))
        with explained(path):
            self._tally = Tally(path) if self._count else None
            if self._tally and not format_of(path):
                self._require_that_it_is_new(self._tally)
            if access == "read":
                self._connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
                return
            self._connection = sqlite3.connect(path, check_same_thread=False)
            _opened.add(path)
            try:
                close_to_others(path)  # SQLite gives the -wal and -shm files the same mode.
                self._prepare(migrations, durable, access)
                if self._tally:
                    self._tally.require_reached(self._entries())
            except BaseException:
                self.close()
                raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def named_rows(self, query: str, **values: object) -> list[Any]:
        with self._lock, explained(self.path):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, explained(self.path):
            with self._connection as connection:
                yield connection
            if self._tally:
                with suppress(OSError):  # The commit stands, so its caller must not hear of a failure.
                    self._tally.note(self._entries())

    def check_unless_large(self) -> None:
        if self.path.exists() and self.path.stat().st_size < LARGEST_CHECKED_AT_A_START:
            require_sound(self.path)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            _opened.discard(self.path)

    def _prepare(self, migrations: Sequence[str], durable: bool, access: Access) -> None:
        (found,) = self._connection.execute("PRAGMA user_version").fetchone()
        self._connection.execute(f"PRAGMA journal_mode = {'WAL' if access == 'own' else 'TRUNCATE'}")
        self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        # What is deleted from a file that is kept for good must not linger in its free pages.
        self._connection.execute(f"PRAGMA secure_delete = {'ON' if durable else 'FAST'}")
        # A block touches a page for each player and room. In a large file these save reading and writing them again.
        self._connection.execute("PRAGMA cache_size = -16000")
        self._connection.execute(f"PRAGMA wal_autocheckpoint = {1000 if durable else 10_000}")
        # On macOS a plain fsync stops at the drive's cache.
        self._connection.execute("PRAGMA fullfsync = ON")
        for version, script in enumerate(migrations[found:], found + 1):
            self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {version}; COMMIT")

    def _require_that_it_is_new(self, tally: Tally) -> None:
        if self.path.exists() and self.path.stat().st_size:
            require_sound(self.path)
        tally.require_reached(0)

    def _entries(self) -> int:
        return int(self._connection.execute(str(self._count)).fetchone()[0] or 0)


def open_cache(
    path: Path, schema: str, format: int, *, checks: bool = False, access: Access = "own"
) -> Database:
    """A file that the chain can fill again. One that is damaged, or of an earlier format, is started afresh."""
    migrations = [""] * (format - 1) + [schema]
    if not 0 < format_of(path) < format:
        with suppress(Damaged), ExitStack() as on_failure:
            database = on_failure.enter_context(
                closing(Database(path, migrations, durable=False, access=access))
            )
            if checks:
                database.check_unless_large()
            on_failure.pop_all()
            return database
    with explained(path):
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    return Database(path, migrations, durable=False, access=access)


def insert_many(database: sqlite3.Connection, table: str, rows: Sequence[tuple[object, ...]]) -> None:
    """Inserts or replaces rows, many to a statement, since a thread waits for its turn again after each."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        places = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        database.execute(f"REPLACE INTO {table} VALUES {places}", [value for row in some for value in row])
