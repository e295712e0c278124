"""Copying an arcade's folder, and putting a copy back."""

import secrets
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json
from parlour.embedded.folder import FORMAT, LAST_BACKUP, address_if_running, require_an_arcade
from parlour.storage.database import reader, require_sound
from parlour.storage.failures import Damaged, explained
from parlour.storage.json_files import read_json, write_json
from parlour.storage.tally import Tally

# Records first, so that none is about a room that the journal's copy lacks.
DATABASES = ("records.sqlite", "journal.sqlite", "spending.sqlite")


def copy_folder(source: Path, target: Path) -> None:
    """Takes no lock, since SQLite gives a whole copy of a file that is in use. The index is left to rebuild."""
    require_an_arcade(source)
    if target.exists():
        raise BadInput(f"{target} exists. A backup goes in a new folder.")
    _copy(source, target)
    with suppress(OSError):  # The folder may be read-only.
        (source / LAST_BACKUP).touch()


def restore(backup: Path, data: Path) -> Path | None:
    """Returns where the folder that was at `data` now is. Nothing is replaced until the copy is whole and sound."""
    require_an_arcade(backup)
    data = data.resolve()
    if data == backup.resolve():
        raise BadInput("The backup and --data are the same folder.")
    if (
        data.exists()
        and not any((data / name).exists() for name in ("arcade.json", *DATABASES))
        and any(data.iterdir())
    ):
        raise BadInput(f"{data} holds other files, and no arcade. Give the arcade's folder with --data.")
    if data.exists() and address_if_running(data) is not None:
        raise Unavailable(f"An arcade is running on {data}. Stop it first.")
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    incoming, replaced = (data.with_name(f"{data.name}.{what}-{stamp}") for what in ("restoring", "replaced"))
    _copy(backup, incoming, checks=True)
    with explained(data):
        was_there = data.exists()
        if was_there:
            data.rename(replaced)
        incoming.rename(data)
    return replaced if was_there else None


def _copy(source: Path, target: Path, *, checks: bool = False) -> None:
    identity = read_json(source / "arcade.json", FORMAT)
    with explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / "arcade"
            draft.mkdir(mode=0o700)
            for name in DATABASES:
                if checks:
                    _require_sound(source / name, is_needed=name in _needed_by(identity))
                if (source / name).exists():
                    _copy_a_database(source / name, draft / name)
            write_json(draft / "arcade.json", identity | {"copy": secrets.token_hex(8)})
            draft.rename(target)


def _copy_a_database(source: Path, target: Path) -> None:
    if Tally(source).path.exists():  # Before the database, so that the copy is never behind it.
        shutil.copy(Tally(source).path, Tally(target).path)
    with closing(reader(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        # So that it can be read from a disk that cannot be written.
        copy.execute("PRAGMA journal_mode = DELETE")


def _needed_by(identity: Json) -> tuple[str, ...]:
    is_embedded = (identity.get("deployment") or {}).get("embedded")
    return ("records.sqlite", "journal.sqlite") if is_embedded else ("records.sqlite",)


def _require_sound(path: Path, *, is_needed: bool) -> None:
    if path.exists() and path.stat().st_size:
        require_sound(path)
    elif is_needed:
        raise Damaged(path, "it is missing or empty")
