"""A deployment's logs, followed through reorgs and kept in SQLite. The index and a client with no arcade each have one."""

import json
from collections.abc import Callable, Collection
from sqlite3 import Connection

from pydantic_core import from_json, to_json

from parlour.chain import retries
from parlour.chain.deployment import Deployment
from parlour.chain.logs import Forked, LogReader, Mark, mark_at
from parlour.chain.progress import Progress
from parlour.chain.rpc import Rpc
from parlour.core.types import Address, Json, words
from parlour.storage.database import Database, insert_many

SCHEMA = """
    CREATE TABLE IF NOT EXISTS logs (
        block INTEGER, position INTEGER, address TEXT, id TEXT, log TEXT, PRIMARY KEY (block, position));
    CREATE INDEX IF NOT EXISTS logs_of_a_room ON logs (id, block, position);
    CREATE TABLE IF NOT EXISTS marks (number INTEGER PRIMARY KEY, hash TEXT)
"""
MARKS_KEPT = 256
MOST_FORKS_IN_A_READ = 6
_KEPT_OF_A_LOG = ("address", "topics", "data", "blockNumber", "blockHash", "blockTimestamp", "logIndex")

Position = tuple[int, int]
"""A log's block, and its place in that block."""
START: Position = (-1, 0)


def position_of(log: Json) -> Position:
    return int(log["blockNumber"], 16), int(log["logIndex"], 16)


class LogStore:
    """The logs of every game's contracts up to a block, the **tip**. Several processes may share its file."""

    def __init__(self, rpc: Rpc, deployment: Deployment, database: Database) -> None:
        self._rpc = rpc
        self._first_block = deployment.first_block
        self._database = database
        self.addresses = [
            address.lower() for edition in deployment.editions for address in edition.contracts.values()
        ]
        self.reader = LogReader(rpc, {"address": self.addresses}, final=deployment.policy.blocks_are_final)

    def tip(self) -> Mark:
        rows = self._database.rows("SELECT * FROM marks ORDER BY number DESC LIMIT 1")
        return Mark(*rows[0]) if rows else Mark(self._first_block - 1, "")

    def head(self, at_least: int = 0) -> Mark:
        """The chain's latest block, once a node has that one."""

        def fetch() -> Mark:
            head = mark_at(self._rpc, "latest")
            if head is None or head.number < at_least:
                raise retries.NodeIsBehind
            return head

        return retries.retry(fetch)

    def follow(
        self, head: Mark, take_in: Callable[[Mark, list[Json], Mark], None], roll_back: Callable[[], object]
    ) -> None:
        """Reads up to `head`, part by part. `take_in` must `add` each part, and `roll_back` must cut what a reorg undid."""
        progress, forks = Progress(self._first_block), 0
        while (tip := self.tip()) != head and tip.number <= head.number:
            try:
                logs, reached = self.reader.read_a_part(tip, head)
            except Forked:
                forks += 1
                if forks == MOST_FORKS_IN_A_READ:
                    raise
                roll_back()
                head = self.head()
            else:
                take_in(tip, logs, reached)
                progress.tell(reached.number, head.number)

    def add(self, database: Connection, after: Mark, logs: list[Json], reached: Mark) -> None:
        """Keeps the logs that lie between two blocks, as the first step of the caller's transaction."""
        rows = [
            (
                *position_of(log),
                log["address"].lower(),
                log["topics"][1],
                to_json({name: log[name] for name in _KEPT_OF_A_LOG}).decode(),
            )
            for log in logs
            if len(log["topics"]) > 1
        ]
        database.execute("BEGIN IMMEDIATE")
        if self.tip() == after:  # Otherwise another process was quicker.
            insert_many(database, "logs", rows)
            database.execute("INSERT INTO marks VALUES (?, ?)", reached)
            oldest_kept = "SELECT number FROM marks ORDER BY number DESC LIMIT 1 OFFSET ?"
            database.execute(f"DELETE FROM marks WHERE number < ({oldest_kept})", (MARKS_KEPT,))

    def last_block_that_stands(self) -> int:
        """The latest block that was read and is still on the chain. On a chain that was replaced, reading begins again."""
        for number, hash in self._database.rows("SELECT * FROM marks ORDER BY number DESC"):
            if mark_at(self._rpc, hex(number)) == (number, hash):
                return int(number)
        return self._first_block - 1

    def cut_after(self, database: Connection, block: int) -> list[Json]:
        """Drops all that follows a block, in the caller's transaction. Returns the logs that are gone."""
        database.execute("DELETE FROM marks WHERE number > ?", (block,))
        lost = database.execute("SELECT log FROM logs WHERE block > ?", (self.tip().number,)).fetchall()
        database.execute("DELETE FROM logs WHERE block > ?", (self.tip().number,))
        return [from_json(log) for (log,) in lost]

    def of_room(
        self, contracts: Collection[Address], id: int, after: Position = START, limit: int = -1
    ) -> list[Json]:
        """The logs that those contracts have made about a room, the oldest first."""
        query = """SELECT log FROM logs
            WHERE id = ? AND (block, position) > (?, ?) AND address IN (SELECT lower(value) FROM json_each(?))
            ORDER BY block, position LIMIT ?"""
        rows = self._database.rows(query, "0x" + words(id).hex(), *after, json.dumps(list(contracts)), limit)
        return [from_json(log) for (log,) in rows]
