"""Files that survive a crash, each with the version of its format."""

import errno
import json
import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from parlour.core.errors import Unavailable
from parlour.core.types import Json


class Damaged(Unavailable):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). It was left as it is. Restore it from a backup, with `parlour restore`."
        )


class TooNew(Unavailable):
    def __init__(self, path: Path, found: int, known: int) -> None:
        super().__init__(
            f"{path} is from a newer Parlour: its format is {found}, and this one reads {known}. "
            "It was left as it is. Upgrade Parlour to open it."
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to read or write `path` into a message that names the cause."""
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        sqlite_name = getattr(error, "sqlite_errorname", "")
        if sqlite_name == "SQLITE_FULL" or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
            raise Unavailable(f"The disk is full, so {path} cannot be written. Free some space.") from error
        if sqlite_name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(path, error) from error
        hint = " The disk may be full." if sqlite_name.startswith("SQLITE_IOERR") else ""
        raise Unavailable(f"Cannot use {path}: {getattr(error, 'strerror', None) or error}.{hint}") from error


def format_of(path: Path) -> int:
    """0 for a file that is missing or cannot be read."""
    if path.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as database:
            return int(database.execute("PRAGMA user_version").fetchone()[0])
    return 0


def refuse_if_newer(path: Path, version: int) -> None:
    """Changes nothing. Whatever else is wrong with the file is left for its reader to find."""
    if (found := format_of(path)) > version:
        raise TooNew(path, found, version)


class Database:
    """A SQLite file that any thread may use.

    `migrations[n]` is the script that takes the file from format n to the next, so the first makes a new one.
    """

    def __init__(self, path: Path, migrations: Sequence[str], *, durable: bool = True) -> None:
        self.path = path
        self._lock = threading.RLock()
        refuse_if_newer(path, len(migrations))
        with explained(path):
            self._connection = connection = sqlite3.connect(path, check_same_thread=False)
            try:
                (found,) = connection.execute("PRAGMA user_version").fetchone()
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
                connection.execute(
                    "PRAGMA fullfsync = ON"
                )  # On macOS a plain fsync stops at the drive's cache.
                for version, script in enumerate(migrations[found:], found + 1):
                    connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {version}; COMMIT")
            except BaseException:
                connection.close()
                raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def named_rows(self, query: str, **values: object) -> list[Any]:
        with self._lock, explained(self.path):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, explained(self.path), self._connection as connection:
            yield connection

    def require_sound(self) -> None:
        ((verdict,),) = self.rows("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise Damaged(self.path, verdict.splitlines()[-1])

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def read_json(path: Path, version: int) -> Json:
    with explained(path):
        content = path.read_bytes()
    try:
        data: Json = json.loads(content)
        if data["format"] > version:
            raise TooNew(path, data["format"], version)
    except (ValueError, KeyError, TypeError) as error:
        raise Damaged(path, "it is not Parlour's JSON") from error
    return data


def write_json(path: Path, data: Json, *, replace: bool = True) -> None:
    """Whole or not at all, and for its owner's eyes only. Without `replace`, a file that exists stays."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "w") as draft:
                json.dump(data, draft, indent=2)
                draft.flush()
                os.fsync(handle)
            (os.replace if replace else os.link)(name, path)
        except FileExistsError:
            pass
        finally:
            Path(name).unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
