"""The logs of a deployment that a client has read for itself, kept so that it never reads them again."""

import json
from collections.abc import Sequence
from pathlib import Path

from parlour.chain import lag
from parlour.chain.deployment import Deployment
from parlour.chain.logs import TRIES, Forked, LogReader, Mark, last_mark_on_chain, mark_at
from parlour.chain.progress import Progress
from parlour.chain.rpc import Rpc
from parlour.core.types import Json, keccak, words
from parlour.sdk.home import home
from parlour.storage.database import Database
from parlour.storage.failures import Damaged, explained

MIGRATIONS = [
    """
    CREATE TABLE IF NOT EXISTS logs (
        block INTEGER, position INTEGER, address TEXT, id TEXT, log TEXT, PRIMARY KEY (block, position));
    CREATE INDEX IF NOT EXISTS logs_of_a_room ON logs (id, block, position);
    CREATE TABLE IF NOT EXISTS marks (number INTEGER PRIMARY KEY, hash TEXT)
    """
]
MARKS_KEPT = 64
FAR_BEHIND = 2000
"""Blocks."""


def path_for(deployment: Deployment) -> Path:
    """A deployment that gains an edition gets another file, since the old one lacks that edition's logs."""
    name = keccak(" ".join([deployment.id, *sorted(deployment.addresses)]).encode()).hex()[:16]
    return home() / "chains" / f"{deployment.chain_id}-{name}.sqlite"


class LogStore:
    """Several commands may share its file at once."""

    def __init__(self, rpc: Rpc, deployment: Deployment, path: Path | None) -> None:
        """With no `path` it is kept in memory."""
        self._rpc = rpc
        self._first_block = deployment.first_block
        self._database = _open(path)
        addresses = [
            address.lower() for edition in deployment.editions for address in edition.contracts.values()
        ]
        self._reader = LogReader(rpc, {"address": addresses}, final=deployment.policy.blocks_are_final)

    def is_far_behind(self) -> bool:
        return int(self._rpc.request("eth_blockNumber"), 16) > self._tip().number + FAR_BEHIND

    def catch_up(self, at_least: int) -> None:
        for tries_left in reversed(range(TRIES)):
            try:
                return self._read_to(self._head(at_least))
            except Forked:
                if not tries_left:
                    raise
                self._roll_back()
        return None

    def of_room(self, addresses: Sequence[str], id: int, from_block: int = 0) -> list[Json]:
        rows = self._database.rows(
            """SELECT log FROM logs WHERE id = ? AND block >= ? AND address IN (SELECT value FROM json_each(?))
            ORDER BY block, position""",
            "0x" + words(id).hex(),
            from_block,
            json.dumps([address.lower() for address in addresses]),
        )
        return [json.loads(log) for (log,) in rows]

    def _head(self, at_least: int) -> Mark:
        def fetch(lowest: int) -> Mark:
            head = mark_at(self._rpc, "latest")
            if head is None or head.number < lowest:
                raise lag.NodeIsBehind
            return head

        try:
            return lag.retry(lambda: fetch(max(at_least, self._tip().number)))
        except lag.NodeIsBehind:
            # Lag would have passed by now, so the chain may have been replaced by a shorter one.
            self._roll_back()
            return fetch(at_least)

    def _read_to(self, head: Mark) -> None:
        progress = Progress(self._first_block)
        while (tip := self._tip()) != head and tip.number <= head.number:
            logs, reached = self._reader.read_a_part(tip, head)
            self._keep(tip, logs, reached)
            progress.tell(reached.number, head.number)

    def _keep(self, after: Mark, logs: list[Json], reached: Mark) -> None:
        rows = [
            (
                int(log["blockNumber"], 16),
                int(log["logIndex"], 16),
                log["address"].lower(),
                log["topics"][1],
                json.dumps(log),
            )
            for log in logs
            if len(log["topics"]) > 1
        ]
        with self._database.transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            if self._tip() == after:  # Otherwise another command was quicker.
                database.executemany("INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?, ?)", rows)
                database.execute("INSERT INTO marks VALUES (?, ?)", reached)
                database.execute(
                    "DELETE FROM marks WHERE number < (SELECT number FROM marks ORDER BY number DESC LIMIT 1 OFFSET ?)",
                    (MARKS_KEPT,),
                )

    def _roll_back(self) -> None:
        marks = [Mark(*row) for row in self._database.rows("SELECT * FROM marks ORDER BY number DESC")]
        last = last_mark_on_chain(self._rpc, marks, self._first_block).number
        with self._database.transaction() as database:
            database.execute("DELETE FROM logs WHERE block > ?", (last,))
            database.execute("DELETE FROM marks WHERE number > ?", (last,))

    def _tip(self) -> Mark:
        rows = self._database.rows("SELECT * FROM marks ORDER BY number DESC LIMIT 1")
        return Mark(*rows[0]) if rows else Mark(self._first_block - 1, "")


def _open(path: Path | None) -> Database:
    if path is None:
        return Database(Path(":memory:"), MIGRATIONS)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return Database(path, MIGRATIONS)
    except Damaged:  # It is only a cache.
        for part in path.parent.glob(f"{path.name}*"):
            part.unlink()
        return Database(path, MIGRATIONS)
