"""What can be wrong with a stored file, in words for a host."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from parlour.core.errors import Unavailable


class Damaged(Unavailable):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). It was left as it is. Restore it from a backup, with `parlour restore`."
        )
        self.cause = str(cause)


class Foreign(Unavailable):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is from another arcade than the arcade.json beside it. "
            "Put a whole backup in place with `parlour restore`."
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
