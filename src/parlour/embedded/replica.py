"""An anvil that holds exactly what the journal holds, whatever happens to its process."""

import logging
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any, TypeVar

from parlour.chain.rpc import Halted, Unreachable
from parlour.chain.transactions import Transaction
from parlour.core.errors import Unavailable
from parlour.core.types import Seconds
from parlour.embedded.anvil import Anvil, Block, Genesis, why_it_did_not_start
from parlour.embedded.journal import Journal, Snapshot
from parlour.storage.failures import Damaged

log = logging.getLogger("parlour")

T = TypeVar("T")

REPLAY_BUDGET = 6.0
"""Seconds of mining after which a snapshot is taken, so that no restart replays for longer."""
REPLAY_AFTER_A_STOP = 1.0
RESENDING = 0.001
"""Seconds that a replay adds for each transaction."""
DIED_TWICE = "anvil, which runs the embedded chain, died twice running. The machine may be short of memory."
BLOCKS_PER_PROCESS = 3000
"""Anvil grows with each block, so after this many it is started again from a snapshot."""


class BadBlock(Unavailable):
    """A block could not be made. Anvil is as it was before, so the chain can go on without it."""


def halted_by(cause: object) -> Halted:
    return Halted(f"The arcade has stopped, and needs its host. {cause}")


def replayed(genesis: Genesis, journal: Journal, snapshot: Snapshot | None) -> Anvil:
    """A new anvil that has the journal's blocks. Raises `Damaged` if they do not come out as they are stored."""
    try:
        anvil = Anvil(genesis, snapshot.state if snapshot else None)
    except (OSError, EOFError, zlib.error) as error:
        raise Unavailable(f"Cannot load the snapshot in {journal.path}: {error}") from error
    try:
        for head, transactions in journal.blocks_after(snapshot.block if snapshot else 0):
            if anvil.replay(transactions, head.time) != head.hash:
                raise Damaged(journal.path, f"block {head.number} does not replay to its hash")
    except Unreachable:
        anvil.stop()
        raise Unavailable(why_it_did_not_start("")) from None
    except BaseException:
        anvil.stop()
        raise
    return anvil


class Replica:
    def __init__(self, genesis: Genesis, journal: Journal) -> None:
        self._genesis = genesis
        self._journal = journal
        self._lock = threading.Lock()  # Held from mining to journalling, so no read sees what could be lost.
        self.asked = threading.local()
        self._stopped = False
        self._cause = ""
        self._unsaved_work = 0.0
        self._block_times = deque([0.0], maxlen=50)
        self._start()

    @property
    def seconds_for_a_block(self) -> float:
        return median(self._block_times)

    def ask(self, method: str, *params: Any) -> Any:
        with self._lock:
            started, anvil = time.monotonic(), self.anvil
            try:
                return self._surviving(lambda: self.anvil.rpc.request(method, *params))
            finally:
                if anvil is self.anvil:  # A restart is not the asker's doing.
                    self.asked.seconds = getattr(self.asked, "seconds", 0.0) + time.monotonic() - started

    def mine(self, transactions: Sequence[Transaction], now: Seconds) -> Block:
        """Makes a block and journals it. Raises `BadBlock` if these transactions make none."""
        with self._lock:
            started = time.monotonic()
            try:
                block = self._surviving(lambda: self._next_block(transactions, now))
            except Exception as error:
                if self._stopped:
                    raise
                log.error("A block could not be made: %s", error, exc_info=not isinstance(error, Unavailable))
                self._restart()
                raise BadBlock(str(error)) from error
            self._block_times.append(time.monotonic() - started)
            self._unsaved_work += self._block_times[-1] + RESENDING * len(transactions)
            self._commit(block, transactions)
            return block

    def maintain(self, now: Seconds, *, stopping: bool = False) -> None:
        with self._lock:
            if not self.anvil.alive:
                self._restart()
            if self._unsaved_work < (REPLAY_AFTER_A_STOP if stopping else REPLAY_BUDGET):
                return
            self._save_a_snapshot(now)
            if self._journal.head.number - self._first_block > BLOCKS_PER_PROCESS and not stopping:
                self._restart()

    def save_a_snapshot(self, now: Seconds) -> None:
        with self._lock:
            self._save_a_snapshot(now)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self.anvil.stop()

    def _next_block(self, transactions: Sequence[Transaction], now: Seconds) -> Block:
        block = self.anvil.mine([each.raw for each in transactions], max(now, self._journal.head.time))
        is_next = block.header["parentHash"] == self._journal.head.hash
        if not is_next or not set(block.header["transactions"]) <= {each.hash for each in transactions}:
            raise Unavailable("anvil has a block or a transaction that the arcade did not give it.")
        return block

    def _save_a_snapshot(self, now: Seconds) -> None:
        # The first block after a load sees a wrong `blockhash`, so that block must be empty.
        state, block = self._surviving(lambda: (self.anvil.snapshot(), self._next_block([], now)))
        self._commit(block, [], Snapshot(self._journal.head.number, state))
        self._unsaved_work = 0.0

    def _commit(self, block: Block, offered: Sequence[Transaction], snapshot: Snapshot | None = None) -> None:
        try:
            self._journal.commit(block, {each.hash: each for each in offered}, snapshot)
        except BaseException as error:
            self._cause = str(error)
            self._stopped = True  # Anvil is now ahead of the journal, so it must answer nobody.
            raise

    def _surviving(self, work: Callable[[], T]) -> T:
        if self._stopped:
            raise halted_by(self._cause) if self._cause else Unavailable("The chain has stopped.")
        try:
            return work()
        except Unavailable:
            self._restart()
        try:
            return work()
        except Unreachable:
            raise Unavailable(DIED_TWICE) from None

    def _restart(self) -> None:
        """Starts a new anvil. It tries twice, since whatever killed one may also catch the next."""
        self.anvil.stop()
        try:
            self._start()
        except Unavailable:
            self._start()

    def _start(self) -> None:
        snapshot, started = self._journal.snapshot(), time.monotonic()
        self._first_block = snapshot.block if snapshot else 0
        try:
            self.anvil = replayed(self._genesis, self._journal, snapshot)
        except Damaged as error:
            self._stopped, self._cause = True, str(error)
            raise
        if self._journal.head.number < 0:
            genesis = self.anvil.rpc.request("eth_getBlockByNumber", "0x0", False)
            self._commit(Block(genesis, [], {}), [])
        self._unsaved_work = time.monotonic() - started - self.anvil.seconds_to_start
