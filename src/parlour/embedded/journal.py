"""The chain's only durable copy. Anvil is a cache of it."""

import logging
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from parlour.chain import transactions
from parlour.chain.transactions import Transaction
from parlour.core.types import Address, Json, Seconds
from parlour.embedded import packing, state
from parlour.embedded.anvil import Block
from parlour.storage.database import Database
from parlour.storage.failures import Damaged

T = TypeVar("T")

_FORMAT_1 = """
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
_FORMAT_2 = f"""
DROP TABLE logs;
ALTER TABLE transactions RENAME TO transactions_of_format_1;
CREATE TABLE transactions (
    block INTEGER, position INTEGER, hash BLOB UNIQUE, raw BLOB, receipt BLOB, PRIMARY KEY (block, position));
CREATE TABLE logs (
    block INTEGER, position INTEGER, of_transaction INTEGER, checksum INTEGER,
    address BLOB, topic0 BLOB, topic1 BLOB, topic2 BLOB, topic3 BLOB, data BLOB, PRIMARY KEY (block, position));
CREATE INDEX logs_of_a_room ON logs (topic1, block);
{state.SCHEMA}
"""
MIGRATIONS = [_FORMAT_1, _FORMAT_2]
UPGRADED_AT_ONCE = 5000
SECONDS_BETWEEN_REPORTS = 3

_LOGS = """
SELECT logs.block, blocks.hash, time, transactions.hash, of_transaction, logs.position,
    checksum, address, topic0, topic1, topic2, topic3, data
FROM logs
CROSS JOIN blocks ON blocks.number = logs.block
CROSS JOIN transactions ON transactions.block = logs.block AND transactions.position = of_transaction
"""


class Head(NamedTuple):
    number: int
    hash: str
    time: Seconds


class Snapshot(NamedTuple):
    """All of anvil's state, as format 1 stored it."""

    block: int
    state: bytes


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_in_memory = path.name == ":memory:"
        """Such a chain is thrown away. Its state is never settled, since no other process could read it."""
        self._database = Database(path, MIGRATIONS, tally="SELECT max(number) FROM blocks")
        self._database.check_unless_large()
        self._move_the_transactions_of_format_1()
        self.state = state.SettledState(self._database)
        last = self._database.rows("SELECT number, hash, time FROM blocks ORDER BY number DESC LIMIT 1")
        self.head = Head(*last[0]) if last else Head(-1, "", 0)
        self._nonces: dict[Address, int] = dict(self._database.rows("SELECT sender, next FROM nonces"))

    def commit(self, block: Block, offered: Mapping[str, Transaction]) -> None:
        """Stores what the block really holds. When this returns, it survives a power cut."""
        header = block.header
        head = Head(int(header["number"], 16), header["hash"], int(header["timestamp"], 16))
        held = [offered[receipt["transactionHash"]] for receipt in block.receipts]
        nonces = {transaction.sender: transaction.nonce + 1 for transaction in held}
        with self._database.transaction() as database:
            database.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", (*head, packing.packed_header(header)))
            _insert(database, head.number, [transaction.raw for transaction in held], block.receipts)
            database.executemany("REPLACE INTO nonces VALUES (?, ?)", nonces.items())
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
            yield Head(*row), [self._checked(packing.unpack, raw) for (raw,) in raws]

    def outcomes(self, number: int) -> list[Json]:
        """The receipts of a block, with their logs, and with nothing that is worked out from their place."""
        query = "SELECT receipt FROM transactions WHERE block = ? ORDER BY position"
        receipts: list[Json] = [
            self._checked(packing.unpack_json, packed) | {"logs": []}
            for (packed,) in self._database.rows(query, number)
        ]
        for log in self._logs_where("logs.block = ?", number):
            receipts[int(log["transactionIndex"], 16)]["logs"].append(log)
        return receipts

    def chain_id(self) -> int | None:
        """The chain id that the first transaction was signed for."""
        rows = self._database.rows("SELECT raw FROM transactions ORDER BY block, position LIMIT 1")
        return transactions.decode(self._checked(packing.unpack, rows[0][0])).chain_id if rows else None

    def snapshot(self) -> Snapshot | None:
        rows = self._database.rows("SELECT block, state FROM snapshot")
        return Snapshot(*rows[0]) if rows else None

    def drop_the_snapshot(self) -> None:
        with self._database.transaction() as database:
            database.execute("DELETE FROM snapshot")

    def nonce(self, sender: Address) -> int:
        return self._nonces.get(sender, 0)

    def header(self, number_or_hash: int | str) -> Json | None:
        column = "number" if isinstance(number_or_hash, int) else "hash"
        rows = self._database.rows(f"SELECT number, header FROM blocks WHERE {column} = ?", number_or_hash)
        if not rows:
            return None
        ((number, packed),) = rows
        hashes = self._database.rows(
            "SELECT hash FROM transactions WHERE block = ? ORDER BY position", number
        )
        return self._checked(packing.unpack_json, packed) | {
            "transactions": ["0x" + each.hex() for (each,) in hashes]
        }

    def receipt(self, hash: str) -> Json | None:
        query = """SELECT block, position, blocks.hash, time, receipt FROM transactions
            JOIN blocks ON number = block WHERE transactions.hash = ?"""
        rows = self._database.rows(query, bytes.fromhex(hash[2:]))
        if not rows:
            return None
        ((block, position, block_hash, time, packed),) = rows
        logs = self._logs_where("logs.block = ? AND of_transaction = ?", block, position)
        return self._checked(packing.unpack_json, packed) | {
            "logs": logs,
            "logsBloom": packing.bloom_of(logs),
            "transactionHash": hash,
            "transactionIndex": hex(position),
            "blockHash": block_hash,
            "blockNumber": hex(block),
            "blockTimestamp": time,
        }

    def raw(self, hash: str) -> bytes | None:
        rows = self._database.rows("SELECT raw FROM transactions WHERE hash = ?", bytes.fromhex(hash[2:]))
        return self._checked(packing.unpack, rows[0][0]) if rows else None

    def logs(self, first: int, last: int, wanted: Sequence[Sequence[str]], limit: int) -> list[Json]:
        """The logs that match. `wanted` lists the choices for the address and then each topic, and none means any."""
        where = "logs.block BETWEEN ? AND ?"
        for column, choices in zip(("address", "topic0", "topic1", "topic2", "topic3"), wanted, strict=False):
            if choices:
                where += f" AND {column} IN ({', '.join('?' * len(choices))})"
        values = [packing.short(choice) for choices in wanted for choice in choices]
        return self._logs_where(where, first, last, *values, limit=limit)

    def clock(self) -> float:
        return float(
            max([self.head.time, *(time for (time,) in self._database.rows("SELECT time FROM clock"))])
        )

    def save_clock(self, time: float) -> None:
        with self._database.transaction() as database:
            database.execute("REPLACE INTO clock VALUES (1, ?)", (time,))

    def close(self) -> None:
        self._database.close()

    def _logs_where(self, condition: str, *values: object, limit: int = -1) -> list[Json]:
        query = f"{_LOGS} WHERE {condition} ORDER BY logs.block, logs.position LIMIT ?"
        return [self._log_in(row) for row in self._database.rows(query, *values, limit)]

    def _log_in(self, row: Sequence[Any]) -> Json:
        block, block_hash, time, hash, of_transaction, position, checksum, address, *topics, data = row
        if checksum != packing.checksum_of([address, *topics]):
            raise Damaged(self.path, "a record fails its checksum")
        return {
            "address": packing.in_full(address, 20),
            "topics": [packing.in_full(topic, 32) for topic in topics if topic is not None],
            "data": "0x" + self._checked(packing.unpack, data).hex(),
            "blockHash": block_hash,
            "blockNumber": hex(block),
            "blockTimestamp": hex(time),
            "transactionHash": "0x" + hash.hex(),
            "transactionIndex": hex(of_transaction),
            "logIndex": hex(position),
            "removed": False,
        }

    def _checked(self, unpack: Callable[[bytes], T], packed: bytes) -> T:
        try:
            return unpack(packed)
        except zlib.error as error:
            raise Damaged(self.path, "a record fails its checksum") from error

    def _move_the_transactions_of_format_1(self) -> None:
        """Moves them in parts of whole blocks, so that an upgrade that is killed goes on from where it was."""
        old, reported_at = "transactions_of_format_1", time.monotonic()
        while rows := self._database.rows(
            f"SELECT block FROM {old} ORDER BY block LIMIT ?", UPGRADED_AT_ONCE
        ):
            with self._database.transaction() as database:
                for (block,) in dict.fromkeys(rows):
                    held = self._database.rows(
                        f"SELECT raw, receipt FROM {old} WHERE block = ? ORDER BY position", block
                    )
                    receipts = [self._checked(packing.unpack_json, packed) for _, packed in held]
                    _insert(database, block, [raw for raw, _ in held], receipts)
                database.execute(f"DELETE FROM {old} WHERE block <= ?", (block,))
            if time.monotonic() > reported_at + SECONDS_BETWEEN_REPORTS:
                ((last,),), reported_at = (
                    self._database.rows("SELECT max(number) FROM blocks"),
                    time.monotonic(),
                )
                logging.getLogger("parlour").warning("Upgrading the journal: block %d of %d.", block, last)


def _insert(
    database: sqlite3.Connection, block: int, raws: Sequence[bytes], receipts: Sequence[Json]
) -> None:
    """Stores the transactions of a block, and their logs."""
    transaction_rows, log_rows = [], list[tuple[object, ...]]()
    for position, (raw, receipt) in enumerate(zip(raws, receipts, strict=True)):
        hash = bytes.fromhex(receipt["transactionHash"][2:])
        transaction_rows.append((block, position, hash, packing.pack(raw), packing.packed_receipt(receipt)))
        for log in receipt["logs"]:
            words = [*map(packing.short, (log["address"], *log["topics"])), None, None, None, None][:5]
            data = packing.pack(bytes.fromhex(log["data"][2:]))
            log_rows.append((block, len(log_rows), position, packing.checksum_of(words), *words, data))
    database.executemany("INSERT INTO transactions VALUES (?, ?, ?, ?, ?)", transaction_rows)
    database.executemany("INSERT INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", log_rows)
