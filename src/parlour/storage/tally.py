"""Noticing that a database has lost its end. SQLite itself opens one without complaint, as it was earlier."""

import os
from pathlib import Path

from parlour.core.errors import Unavailable


class Tally:
    """A small file beside a database, with a count that only ever rises.

    It is written after each commit, so a database that is behind it has lost something. It is not flushed to
    the disk: a power cut can only leave it behind, which does no harm.
    """

    def __init__(self, database: Path) -> None:
        self._database = database
        self.path = database.with_suffix(".tally")
        text = self.path.read_bytes() if self.path.exists() else b""
        self._count = int(text) if text.isdigit() else 0

    def require_reached(self, count: int) -> None:
        if count < self._count:
            raise Unavailable(
                f"{self._database} has lost its end, or is older than the files beside it: it holds {count:,} "
                f"entries, and once held {self._count:,}. Put a backup in place with `parlour restore`. "
                f"To go on without what was lost, delete {self.path.name}."
            )

    def note(self, count: int) -> None:
        if count > self._count:
            self._count = count
            file = os.open(self.path, os.O_WRONLY | os.O_CREAT, 0o600)
            try:
                os.write(file, b"%020d" % count)
            finally:
                os.close(file)
