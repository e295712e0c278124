"""The chain's settled state: every account and word of storage, as it stood after one block."""

from collections.abc import Mapping

from parlour.core.types import Json
from parlour.embedded.state_server import VALUE_AT_A_BLOCK, key_of, unset_value_of
from parlour.storage.database import Database

SCHEMA = """
CREATE TABLE settled (only INTEGER PRIMARY KEY, block INTEGER);
CREATE TABLE state (key BLOB PRIMARY KEY, value TEXT) WITHOUT ROWID;
CREATE TABLE replaced (key BLOB, block INTEGER, value TEXT, PRIMARY KEY (key, block)) WITHOUT ROWID
"""
"""`replaced` has the values that each settling wrote over, until the audit has no more need of them."""

Values = Mapping[bytes, str]


def values_in(dump: Json) -> Values:
    """The accounts and words in what anvil has dumped."""
    values = {}
    for address, account in dump["accounts"].items():
        values[key_of(address)] = f"{hex(account['nonce'])} {account['balance']} {account['code']}"
        for slot, word in account["storage"].items():
            values[key_of(address, slot)] = hex(int(word, 16))
    return values


class SettledState:
    def __init__(self, database: Database) -> None:
        self._database = database
        rows = database.rows("SELECT block FROM settled")
        self.block: int | None = rows[0][0] if rows else None
        """None until the state has first been settled."""

    def value_at(self, block: int, key: bytes) -> str:
        rows = self._database.named_rows(VALUE_AT_A_BLOCK, key=key, block=block, unset=unset_value_of(key))
        return str(rows[0][0])

    def settle(self, block: int, values: Values) -> None:
        """Moves the state on to a block, given at least the values that have changed since it was last settled."""
        with self._database.transaction() as database:
            if self.block is None:
                database.execute("DELETE FROM state")
                database.execute("DELETE FROM replaced")
            for key, value in values.items():
                before = self.value_at(block, key)
                if value == before:
                    continue
                if self.block is not None:
                    database.execute("INSERT OR IGNORE INTO replaced VALUES (?, ?, ?)", (key, block, before))
                if value == unset_value_of(key):
                    database.execute("DELETE FROM state WHERE key = ?", (key,))
                else:
                    database.execute("REPLACE INTO state VALUES (?, ?)", (key, value))
            database.execute("REPLACE INTO settled VALUES (1, ?)", (block,))
        self.block = block

    def follows_from(self, first: int, last: int, values: Values) -> bool:
        """Whether the state at `last` is the state at `first` with these values, and no other change."""
        rows = self._database.rows("SELECT key FROM replaced WHERE block > ? AND block <= ?", first, last)
        unexplained = {key: self.value_at(first, key) for (key,) in rows if key not in values}
        return all(self.value_at(last, key) == value for key, value in {**unexplained, **values}.items())

    def forget_before(self, block: int) -> None:
        with self._database.transaction() as database:
            database.execute("DELETE FROM replaced WHERE block <= ?", (block,))
