"""The chain's only durable copy. Anvil is a cache of it."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json, to_json

from parlour.chain import transactions
from parlour.chain.transactions import Transaction
from parlour.core.types import Address, Json, Seconds
from parlour.embedded.anvil import Block
from parlour.storage.database import Database
from parlour.storage.failures import Damaged

_SCHEMA = """
CREATE TABLE blocks (number INTEGER PRIMARY KEY, hash TEXT UNIQUE, time INTEGER, header BLOB);
CREATE TABLE transactions (
    block INTEGER, position INTEGER, hash TEXT UNIQUE, raw BLOB, receipt BLOB, PRIMARY KEY (block, position));
CREATE TABLE logs (
    block INTEGER, position INTEGER, address TEXT, topic0 TEXT, topic1 TEXT, topic2 TEXT, topic3 TEXT, log BLOB,
    PRIMARY KEY (block, position));
CREATE INDEX logs_of_a_room ON logs (topic1, block);
CREATE TABLE nonces (sender TEXT PRIMARY KEY, next INTEGER);
CREATE TABLE snapshot (only INTEGER PRIMARY KEY, block INTEGER, state BLOB);
CREATE TABLE clock (only INTEGER PRIMARY KEY, time REAL)
"""


class Head(NamedTuple):
    number: int
    hash: str
    time: Seconds


class Snapshot(NamedTuple):
    block: int
    state: bytes


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path, [_SCHEMA], tally="SELECT max(number) FROM blocks")
        self._database.check_unless_large()
        last = self._database.rows("SELECT number, hash, time FROM blocks ORDER BY number DESC LIMIT 1")
        self.head = Head(*last[0]) if last else Head(-1, "", 0)
        self._nonces: dict[Address, int] = dict(self._database.rows("SELECT sender, next FROM nonces"))

    def commit(
        self, block: Block, offered: Mapping[str, Transaction], snapshot: Snapshot | None = None
    ) -> None:
        """Stores what the block really holds. When this returns, it survives a power cut."""
        header = block.header
        head = Head(int(header["number"], 16), header["hash"], int(header["timestamp"], 16))
        held = [offered[receipt["transactionHash"]] for receipt in block.receipts]
        nonces = {transaction.sender: transaction.nonce + 1 for transaction in held}
        logs = [log for receipt in block.receipts for log in receipt["logs"]]
        with self._database.transaction() as database:
            database.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", (*head, _pack(header)))
            database.executemany(
                "INSERT INTO transactions VALUES (?, ?, ?, ?, ?)",
                [
                    (head.number, n, transaction.hash, transaction.raw, _pack(receipt))
                    for n, (transaction, receipt) in enumerate(zip(held, block.receipts, strict=True))
                ],
            )
            database.executemany(
                "INSERT INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [
                    (head.number, n, log["address"], *(log["topics"] + [None] * 4)[:4], _pack(log))
                    for n, log in enumerate(logs)
                ],
            )
            database.executemany("REPLACE INTO nonces VALUES (?, ?)", nonces.items())
            if snapshot:
                database.execute("REPLACE INTO snapshot VALUES (1, ?, ?)", snapshot)
            database.commit()  # Inside the transaction's lock, so that whoever reads the block sees these too.
            self._nonces.update(nonces)
            self.head = head

    def blocks_after(self, number: int) -> Iterator[tuple[Head, list[bytes]]]:
        for row in self._database.rows(
            "SELECT number, hash, time FROM blocks WHERE number > ? ORDER BY number", number
        ):
            raws = self._database.rows(
                "SELECT raw FROM transactions WHERE block = ? ORDER BY position", row[0]
            )
            yield Head(*row), [raw for (raw,) in raws]

    def chain_id(self) -> int | None:
        """The chain id that the first transaction was signed for."""
        rows = self._database.rows("SELECT raw FROM transactions ORDER BY block, position LIMIT 1")
        return transactions.decode(rows[0][0]).chain_id if rows else None

    def snapshot(self) -> Snapshot | None:
        rows = self._database.rows("SELECT block, state FROM snapshot")
        return Snapshot(*rows[0]) if rows else None

    def nonce(self, sender: Address) -> int:
        return self._nonces.get(sender, 0)

    def header(self, number_or_hash: int | str) -> Json | None:
        column = "number" if isinstance(number_or_hash, int) else "hash"
        return self._unpacked(f"SELECT header FROM blocks WHERE {column} = ?", number_or_hash)

    def receipt(self, hash: str) -> Json | None:
        return self._unpacked("SELECT receipt FROM transactions WHERE hash = ?", hash)

    def raw(self, hash: str) -> bytes | None:
        rows = self._database.rows("SELECT raw FROM transactions WHERE hash = ?", hash)
        return rows[0][0] if rows else None

    def logs(self, first: int, last: int, wanted: Sequence[Sequence[str]], limit: int) -> list[Json]:
        """The logs that match. `wanted` lists the choices for the address and then each topic, and none means any."""
        where = "block BETWEEN ? AND ?"
        for column, choices in zip(("address", "topic0", "topic1", "topic2", "topic3"), wanted, strict=False):
            if choices:
                where += f" AND {column} IN ({', '.join('?' * len(choices))})"
        values = [choice for choices in wanted for choice in choices]
        query = f"SELECT log FROM logs WHERE {where} ORDER BY block, position LIMIT ?"
        return [self._unpack(log) for (log,) in self._database.rows(query, first, last, *values, limit)]

    def clock(self) -> float:
        return float(
            max([self.head.time, *(time for (time,) in self._database.rows("SELECT time FROM clock"))])
        )

    def save_clock(self, time: float) -> None:
        with self._database.transaction() as database:
            database.execute("REPLACE INTO clock VALUES (1, ?)", (time,))

    def close(self) -> None:
        self._database.close()

    def _unpacked(self, query: str, value: object) -> Json | None:
        rows = self._database.rows(query, value)
        return self._unpack(rows[0][0]) if rows else None

    def _unpack(self, packed: bytes) -> Json:
        try:
            value: Json = from_json(zlib.decompress(packed))
        except zlib.error as error:
            raise Damaged(self.path, "a record fails its checksum") from error
        return value


def _pack(value: Json) -> bytes:
    # Clearing larger tables would take most of the time.
    packer = zlib.compressobj(level=1, wbits=11, memLevel=3)
    return packer.compress(to_json(value)) + packer.flush()
