"""An anvil that holds exactly what the journal holds, whatever happens to its process."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from parlour.chain.rpc import Halted, Unreachable
from parlour.chain.transactions import Transaction
from parlour.core.errors import Unavailable
from parlour.core.types import Seconds
from parlour.embedded.anvil import Block, Genesis
from parlour.embedded.journal import Journal
from parlour.embedded.replay import caught_up
from parlour.embedded.state import values_in
from parlour.storage.failures import Damaged

log = logging.getLogger("parlour")

T = TypeVar("T")

REPLAY_BUDGET = 4.0
"""Seconds of replaying after which the state is settled, and anvil is replaced by an empty one."""
RESENDING = 0.001
"""Seconds that a replay adds for each transaction."""
DIED_TWICE = "anvil, which runs the embedded chain, died twice running. The machine may be short of memory."
BLOCKS_PER_PROCESS = 1000
"""Anvil grows with each block, so that is also done after this many."""


class BadBlock(Unavailable):
    """A block could not be made. Anvil is as it was before, so the chain can go on without it."""


def halted_by(cause: object) -> Halted:
    return Halted(f"The arcade has stopped, and needs its host. {cause}")


class Replica:
    def __init__(self, genesis: Genesis, journal: Journal) -> None:
        self._genesis = genesis
        self._journal = journal
        self._lock = threading.Lock()  # Held from mining to journalling, so no read sees what could be lost.
        self.asked = threading.local()
        self._stopped = False
        self._cause = ""
        self._unsaved_work = 0.0
        self._start()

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
            self._unsaved_work += time.monotonic() - started + RESENDING * len(transactions)
            with self._halting_if_it_fails():
                self._journal.commit(block, {each.hash: each for each in transactions})
            return block

    def maintain(self) -> None:
        with self._lock:
            if not self.anvil.alive:
                self._restart()
            blocks = self._journal.head.number - self._first_block
            is_due = self._unsaved_work >= REPLAY_BUDGET or blocks >= BLOCKS_PER_PROCESS
            if is_due and not self._journal.is_in_memory:
                self._settle()
                self._restart()

    def settle(self) -> int:
        """Writes the state to the journal, so that no start replays the blocks so far. Returns the latest."""
        with self._lock:
            self._settle()
            return self._journal.head.number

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

    def _settle(self) -> None:
        if self._journal.state.block != self._journal.head.number and not self._journal.is_in_memory:
            values = values_in(self._surviving(lambda: self.anvil.dump()))
            with self._halting_if_it_fails():
                self._journal.state.settle(self._journal.head.number, values)

    @contextmanager
    def _halting_if_it_fails(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._cause = str(error)
            self._stopped = True  # Anvil may now be ahead of the journal, so it must answer nobody.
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
        started = time.monotonic()
        try:
            self.anvil = caught_up(self._genesis, self._journal)
        except Damaged as error:
            self._stopped, self._cause = True, str(error)
            raise
        self._first_block = self._journal.state.block or 0
        has_replayed = self._first_block < self._journal.head.number
        self._unsaved_work = time.monotonic() - started - self.anvil.seconds_to_start if has_replayed else 0.0
