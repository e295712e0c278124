"""The formats of records.sqlite."""

from pathlib import Path

from parlour.core.errors import Unavailable
from parlour.storage.database import Database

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
]


def open_file(path: Path) -> Database:
    if path.exists() and not path.stat().st_size:
        raise Unavailable(
            f"{path} is empty, so every name and message is lost. Put a backup in place with `parlour restore`. "
            f"To go on without them, delete it and any {path.stem}.tally."
        )
    count = "SELECT (SELECT total(seq) FROM sqlite_sequence) + (SELECT count(*) FROM orders)"
    return Database(path, MIGRATIONS, tally=count)
