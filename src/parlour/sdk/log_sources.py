"""Where a client gets a room's logs: from an arcade, or from a node alone."""

from functools import cached_property
from pathlib import Path
from typing import Protocol

from parlour.chain import retries
from parlour.chain.deployment import Deployment
from parlour.chain.log_store import SCHEMA, LogStore, Position, position_of
from parlour.chain.logs import Mark
from parlour.chain.rpc import Rpc
from parlour.core.room import RoomId
from parlour.core.types import Json, keccak
from parlour.sdk.api import Api
from parlour.sdk.home import home
from parlour.storage.database import Database, open_cache
from parlour.storage.failures import explained

FORMAT = 1
FAR_BEHIND = 2000
"""Blocks."""


class LogSource(Protocol):
    def logs(self, room_id: RoomId, after: Position, block: int) -> list[Json]:
        """A room's logs after a position, up to `block` or a later one."""

    def needs_a_long_read(self) -> bool:
        """Whether much of the chain would have to be read before any log could be given."""


class ArcadeLogs:
    def __init__(self, api: Api) -> None:
        self._api = api

    def logs(self, room_id: RoomId, after: Position, block: int) -> list[Json]:
        logs: list[Json] = []
        while True:
            page = self._api.get(
                f"{room_id}/logs", block=block, after_block=after[0], after_position=after[1]
            )
            logs += page["logs"]
            if not page["more"]:
                return logs
            after = position_of(logs[-1])

    def needs_a_long_read(self) -> bool:
        return False


class ChainLogs:
    """Logs that are read from a node, so that nobody has to trust an arcade, or to have one."""

    def __init__(self, rpc: Rpc, deployment: Deployment, *, is_kept: bool = False) -> None:
        """With `is_kept`, what it reads stays under `PARLOUR_HOME` for the next command."""
        self._rpc = rpc
        self._deployment = deployment
        self._is_kept = is_kept

    def logs(self, room_id: RoomId, after: Position, block: int) -> list[Json]:
        try:
            head = self._store.head(max(block, self._store.tip().number))
        except retries.NodeIsBehind:
            # Lag would have passed by now, so the chain may have been replaced by a shorter one.
            self._roll_back()
            head = self._store.head(block)
        self._store.follow(head, self._take_in, self._roll_back)
        contracts = self._deployment.edition_of_room(*room_id).contracts
        return self._store.of_room(contracts.values(), room_id.id, after)

    def needs_a_long_read(self) -> bool:
        return self._is_kept and self._store.head().number > self._store.tip().number + FAR_BEHIND

    @cached_property
    def _database(self) -> Database:
        if not self._is_kept:
            return Database(Path(":memory:"), [SCHEMA])
        # A deployment that gains an edition gets another file, since the old one lacks that edition's logs.
        deployment = self._deployment
        name = keccak(" ".join([deployment.id, *sorted(deployment.addresses)]).encode()).hex()[:16]
        path = home() / "chains" / f"{deployment.chain_id}-{name}.sqlite"
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        return open_cache(path, SCHEMA, FORMAT, access="shared")

    @cached_property
    def _store(self) -> LogStore:
        return LogStore(self._rpc, self._deployment, self._database)

    def _take_in(self, after: Mark, logs: list[Json], reached: Mark) -> None:
        with self._database.transaction() as database:
            self._store.add(database, after, logs, reached)

    def _roll_back(self) -> None:
        block = self._store.last_block_that_stands()
        with self._database.transaction() as database:
            self._store.cut_after(database, block)
