"""Copying an arcade's folder. A copy is kept only once it has been shown to start."""

import logging
import os
import secrets
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from parlour.arcade.records import file as records_file
from parlour.core.errors import BadInput, Unavailable
from parlour.embedded import audit
from parlour.embedded.anvil import Genesis
from parlour.embedded.folder import FORMAT, LAST_BACKUP, RELEASE, Folder, require_an_arcade
from parlour.embedded.journal import MIGRATIONS, Journal
from parlour.embedded.replay import caught_up
from parlour.storage.database import format_of, reader, require_sound
from parlour.storage.failures import Damaged, Foreign, explained
from parlour.storage.json_files import read_json, write_json
from parlour.storage.privacy import close_to_others
from parlour.storage.tally import Tally

log = logging.getLogger("parlour")

# Records first, so that none is about a room that the journal's copy lacks.
DATABASES = ("records.sqlite", "journal.sqlite", "spending.sqlite")
USUAL_FOLDER = "backups"
DRAFT = ".parlour-draft-"


def back_up(data: Path, target: Path, now: float) -> None:
    """Takes a backup of an arcade, running or not."""
    require_an_arcade(data)
    if target.exists():
        raise BadInput(f"{target} exists. A backup goes in a new folder.")
    try:
        copy(data, target)
    except Unavailable as error:
        raise Unavailable(f"No backup was taken. {error}") from error
    with suppress(OSError):  # The folder may be read-only.
        (data / LAST_BACKUP).touch(0o600)
        os.utime(data / LAST_BACKUP, (now, now))


def keep_a_way_back(folder: Folder) -> None:
    """Backs up a folder that another release ran last, before this one changes it."""
    if folder.release == RELEASE:
        return
    if folder.deployment:
        target = folder.path / USUAL_FOLDER / f"before-{RELEASE}-{stamp(time.time())}"
        back_up(folder.path, target, time.time())
        log.warning(
            "Upgrading the arcade to Parlour %s. The earlier release can open this backup: %s",
            RELEASE,
            target,
        )
    folder.note_the_upgrade()


def copy(source: Path, target: Path) -> None:
    """Copies all but the index, in the formats that it has. SQLite gives a whole copy of a file that is in use."""
    if finding := audit.finding_in(source):
        raise Unavailable(finding)
    identity = read_json(source / "arcade.json", FORMAT)
    with explained(target):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=target.parent) as scratch:
            draft = Path(scratch) / "arcade"
            draft.mkdir(mode=0o700)
            for name in DATABASES:
                if (source / name).exists():
                    _copy_a_database(source / name, draft / name)
            write_json(draft / "arcade.json", identity | {"copy": secrets.token_hex(8)})
            try:
                _require_that_it_starts(draft)
            except Unavailable as error:  # The fault is the original's, and the draft is about to go.
                raise Unavailable(str(error).replace(str(draft), str(source))) from error
            _put_to_rest(draft)
            draft.rename(target)


def stamp(moment: float) -> str:
    return time.strftime("%Y-%m-%d-%H%M%S", time.gmtime(moment))


def _copy_a_database(source: Path, target: Path) -> None:
    if not source.stat().st_size:
        raise Damaged(source, "it is missing or empty")
    if Tally(source).path.exists():  # Before the database, so that the copy is never behind it.
        shutil.copyfile(Tally(source).path, Tally(target).path)
    with explained(source), closing(reader(source)) as original, closing(sqlite3.connect(target)) as copied:
        original.backup(copied)


def _require_that_it_starts(draft: Path) -> None:
    """Makes the checks that a start makes, and changes no format."""
    for database in draft.glob("*.sqlite"):
        require_sound(database)
    with closing(Folder(draft)) as folder:
        if folder.deployment is None:
            return
        if folder.records.exists():
            records_file.check(folder.records, folder.deployment.id)
        if not folder.deployment.embedded:
            return
        if not folder.journal.exists():
            raise Damaged(folder.journal, "it is missing or empty")
        if format_of(folder.journal) >= len(MIGRATIONS):
            _require_that_it_replays(folder.journal, folder.genesis)
        else:
            _require_that_a_copy_replays(folder.journal, folder.genesis)


def _require_that_a_copy_replays(path: Path, genesis: Genesis) -> None:
    """Checks a journal of an earlier format, which opening it would upgrade."""
    draft = path.parent
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=draft.parent) as scratch:
        _copy_a_database(path, Path(scratch, path.name))
        try:
            _require_that_it_replays(Path(scratch, path.name), genesis)
        except Unavailable as error:
            raise Unavailable(str(error).replace(scratch, str(draft))) from error


def _require_that_it_replays(path: Path, genesis: Genesis) -> None:
    with closing(Journal(path)) as journal:
        if journal.chain_id() != genesis.chain_id:
            raise Foreign(path)
        caught_up(genesis, journal).stop()


def _put_to_rest(draft: Path) -> None:
    """Leaves each database as one file, which can be read from a disk that cannot be written."""
    for path in draft.glob("*.sqlite"):
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA journal_mode = DELETE")
    for path in draft.iterdir():
        close_to_others(path)
