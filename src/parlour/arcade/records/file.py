"""The formats of records.sqlite."""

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
