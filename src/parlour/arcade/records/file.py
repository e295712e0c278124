"""The formats of records.sqlite."""

from contextlib import closing
from pathlib import Path

from parlour.chain.keys import text_signer
from parlour.core.errors import Unavailable
from parlour.core.records import Record
from parlour.storage.database import Database, format_of
from parlour.storage.failures import Foreign

MIGRATIONS = [
    """
    CREATE TABLE records (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        topic TEXT, kind TEXT, player TEXT, serial INTEGER, body TEXT, signature TEXT);
    CREATE INDEX records_by_player ON records (topic, kind, player)
    """,
    """
    CREATE INDEX whispers_by_recipient ON records (substr(body, 1, 42)) WHERE kind = 'whisper';
    CREATE INDEX talk_by_player ON records (player) WHERE kind = 'say';
    CREATE TABLE orders (number INTEGER PRIMARY KEY, time INTEGER, act TEXT, subject TEXT, detail TEXT, last_record INTEGER);
    CREATE TABLE renames (player TEXT, was TEXT, is_now TEXT, time INTEGER);
    CREATE TABLE visits (player TEXT PRIMARY KEY, time INTEGER);
    CREATE TABLE subscriptions (endpoint TEXT PRIMARY KEY, player TEXT, subscription TEXT)
    """,
    "CREATE TABLE classes (number INTEGER PRIMARY KEY, class TEXT)",
]


_COUNT = "SELECT (SELECT total(seq) FROM sqlite_sequence) + (SELECT count(*) FROM orders)"


def open_file(path: Path) -> Database:
    if path.exists() and not path.stat().st_size:
        raise Unavailable(
            f"{path} is empty, so every name and message is lost. Put a backup in place with `parlour restore`. "
            f"To go on without them, delete it and any {path.stem}.tally."
        )
    return Database(path, MIGRATIONS, tally=_COUNT)


def check(path: Path, deployment: str) -> None:
    """Raises what a start would raise for the file, and leaves it in the format that it has."""
    format = format_of(path)
    is_earlier = 0 < format < len(MIGRATIONS)
    tally = _COUNT if format > 1 else None
    with closing(
        Database(path, MIGRATIONS[:format], tally=tally) if is_earlier else open_file(path)
    ) as database:
        require_signed_for(database, deployment)


def require_signed_for(database: Database, deployment: str) -> None:
    """Refuses another arcade's records. A signature covers the deployment's id, so those do not pass as signed."""
    query = "SELECT * FROM records WHERE topic = 'arcade' AND kind = 'name' LIMIT 20"
    names = [Record(*row[1:]) for row in database.rows(query)]
    for name in names:
        keys = database.rows(
            "SELECT body FROM records WHERE topic = 'arcade' AND kind = 'keys' AND player = ?", name.player
        )
        if text_signer(name.signed_text(deployment), name.signature) in (
            name.player,
            *(body.split()[1] for (body,) in keys),
        ):
            return
    if names:
        raise Foreign(database.path)
