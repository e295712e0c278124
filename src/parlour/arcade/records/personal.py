"""What an arcade holds of one player: giving it to them, and deleting it."""

from dataclasses import astuple

from parlour.core.records import ARCADE, FORGET, NAME, PREFERENCES, PROMISES, READ_MARKS, TITLE, VISIT, Record
from parlour.core.talk import SAY, WHISPER
from parlour.core.types import Address, Json
from parlour.storage.database import Database

DELETED_KINDS = (
    NAME,
    SAY,
    WHISPER,
    TITLE,
    PROMISES,
    PREFERENCES,
    READ_MARKS,
    "push",
    "mention",
    "sealed-key",
)
"""The others are needed for games to end rightly, or for the player's key to go on working."""
_IS_DELETED = f"player = ? AND kind IN ({', '.join('?' * len(DELETED_KINDS))})"


def all_about(database: Database, player: Address) -> Json:
    def rows(fields: str, source: str) -> list[Json]:
        found = database.rows(f"SELECT {fields} FROM {source}", player)
        return [dict(zip(fields.split(", "), row, strict=True)) for row in found]

    of_a_record = "topic, kind, player, serial, body, signature"
    last_seen = rows("time", "visits WHERE player = ?")
    return {
        "records": rows(of_a_record, "records WHERE player = ? ORDER BY number"),
        "messages_to_you": rows(of_a_record, "records WHERE kind = 'whisper' AND substr(body, 1, 42) = ?"),
        "renames": rows("player, was, is_now, time", "renames WHERE player = ?"),
        "subscriptions": [
            row["subscription"] for row in rows("subscription", "subscriptions WHERE player = ?")
        ],
        "hosts_acts": rows("time, act, detail", "orders WHERE subject = ?"),
        "last_seen": last_seen[0]["time"] if last_seen else None,
    }


def latest_serial(database: Database, player: Address) -> int:
    """The highest serial among the records that forgetting a player would delete."""
    query = f"SELECT coalesce(max(serial), 0) FROM records WHERE {_IS_DELETED}"
    return int(database.rows(query, player, *DELETED_KINDS)[0][0])


def forget(database: Database, request: Record) -> None:
    """Deletes what a player has asked to, and keeps their request, so that nobody can post the old records again."""
    player = request.player
    with database.transaction() as connection:
        connection.execute(f"DELETE FROM records WHERE {_IS_DELETED}", (player, *DELETED_KINDS))
        for table in ("renames", "visits", "subscriptions"):
            connection.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
        own = "topic = ? AND kind IN (?, ?) AND player = ?"
        connection.execute(f"DELETE FROM records WHERE {own}", (ARCADE, FORGET, VISIT, player))
        connection.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", astuple(request))
    database.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def requests_to_forget(database: Database) -> set[Record]:
    rows = database.rows("SELECT * FROM records WHERE topic = ? AND kind = ?", ARCADE, FORGET)
    return {Record(*row[1:]) for row in rows}
