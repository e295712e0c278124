"""Gathers waiting transactions into blocks. An idle chain gets none."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from parlour.chain.rpc import TurnedAway
from parlour.chain.transactions import Transaction
from parlour.core.errors import Unavailable
from parlour.core.types import Address, Json
from parlour.embedded.anvil import BLOCK_GAS
from parlour.embedded.clock import LEASE, Clock
from parlour.embedded.journal import Journal
from parlour.embedded.replica import BadBlock, Replica, halted_by

MOST_PER_SENDER = 64
BLOCK_BYTES = 512 * 1024
MOST_HELD_BACK = 4096
HELD_BACK_BYTES = 8 * 2**20
"""These two bound the transactions that wait for an earlier nonce, which cost their sender nothing."""
GAP_PATIENCE = 60.0


class _Waiting(NamedTuple):
    transaction: Transaction
    receipt: Future[Json]
    since: float


class Sequencer:
    def __init__(self, replica: Replica, journal: Journal, clock: Clock) -> None:
        self._replica = replica
        self._journal = journal
        self._clock = clock
        self._waiting: dict[Address, list[_Waiting]] = {}
        self._held_back: dict[str, int] = {}
        """The size of each waiting transaction that came before its turn, by hash."""
        self._lock = threading.RLock()
        self._wake = threading.Event()
        self._stopping = False
        self._wants_a_block = False
        self.on_block: Callable[[], None] = lambda: None
        self.failure: Exception | None = None
        self._thread = threading.Thread(target=self._run, name="sequencer", daemon=True)
        self._thread.start()

    def submit(self, transaction: Transaction) -> Future[Json]:
        """Queues a transaction. The future has its receipt once the block is journalled. Sending one twice is harmless."""
        with self._lock:
            if self._stopping:
                raise self._why_it_stopped()
            queue = self._waiting.get(transaction.sender, [])
            for waiting in queue:
                if waiting.transaction.hash == transaction.hash:
                    return waiting.receipt
            if len(queue) >= MOST_PER_SENDER:
                raise TurnedAway("Too many transactions are waiting. Slow down.", -32005)
            if self.has_gap(transaction):
                self._hold_back(transaction)
            receipt: Future[Json] = Future()
            receipt.set_running_or_notify_cancel()  # A caller who hangs up must not cancel it for others.
            self._waiting[transaction.sender] = [*queue, _Waiting(transaction, receipt, time.monotonic())]
        self._wake.set()
        return receipt

    def has_gap(self, transaction: Transaction) -> bool:
        """Whether it is held back for a nonce that has not been sent."""
        with self._lock:
            sent = {waiting.transaction.nonce for waiting in self._waiting.get(transaction.sender, [])}
            before = range(self._journal.nonce(transaction.sender), transaction.nonce)
        return not all(nonce in sent for nonce in before)

    def mark_time(self) -> None:
        """Asks for a block, empty if need be."""
        self._wants_a_block = True
        self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        self._thread.join()

    def _hold_back(self, transaction: Transaction) -> None:
        held = self._held_back
        if len(held) >= MOST_HELD_BACK or sum(held.values()) + len(transaction.raw) > HELD_BACK_BYTES:
            raise TurnedAway(
                "Too many transactions are waiting for an earlier nonce. Send them in order.", -32005
            )
        held[transaction.hash] = len(transaction.raw)

    def _run(self) -> None:
        last_busy = time.monotonic()
        try:
            while not self._stopping:
                # A transaction that is held back must be looked at until it expires.
                self._wake.wait(LEASE / 2 if self._waiting else self._clock.seconds_to_a_tick())
                self._wake.clear()
                batch = self._next_batch()
                if batch:
                    last_busy = time.monotonic()
                self._clock.tick(idle_for=time.monotonic() - last_busy)
                if batch or self._wants_a_block:
                    self._mine(batch)
                self._replica.maintain()
            self._clock.tick()
            self._replica.settle()
        except Exception as error:
            self.failure = error
        with self._lock:
            self._stopping = True
            for waiting in [waiting for queue in self._waiting.values() for waiting in queue]:
                self._finish(waiting, self._why_it_stopped())

    def _why_it_stopped(self) -> Exception:
        return halted_by(self.failure) if self.failure else Unavailable("The arcade is stopping.")

    def _next_batch(self) -> list[_Waiting]:
        """Takes one transaction from each sender.

        Anvil may reorder a sender's transactions among others', and the block could then not be replayed.
        """
        batch, gas, size = [], 0, 0
        with self._lock:
            for sender, queue in list(self._waiting.items()):
                nonce = self._journal.nonce(sender)
                for waiting in queue:
                    if waiting.transaction.nonce < nonce:
                        mined = self._journal.receipt(waiting.transaction.hash)
                        self._finish(waiting, mined or TurnedAway(f"nonce too low: the next is {nonce}"))
                    elif (
                        waiting.transaction.nonce > nonce and time.monotonic() > waiting.since + GAP_PATIENCE
                    ):
                        self._finish(waiting, TurnedAway(f"nonce too high: the next is {nonce}"))
                ready = next((waiting for waiting in queue if waiting.transaction.nonce == nonce), None)
                if ready is None:
                    continue
                transaction = ready.transaction
                if gas + transaction.gas <= BLOCK_GAS and size + len(transaction.raw) <= BLOCK_BYTES:
                    batch.append(ready)
                    gas += transaction.gas
                    size += len(transaction.raw)
        return batch

    def _mine(self, batch: list[_Waiting], *, is_a_second_try: bool = False) -> None:
        self._wants_a_block = False
        try:
            block = self._replica.mine([waiting.transaction for waiting in batch], int(self._clock.now()))
        except BadBlock:
            if not batch:
                raise
            if is_a_second_try:
                self._turn_away(batch[0])
            else:  # Each is tried alone on the new anvil, so that only the cause fails.
                for waiting in batch:
                    self._mine([waiting], is_a_second_try=True)
            return
        receipts = {receipt["transactionHash"]: receipt for receipt in block.receipts}
        self.on_block()
        with self._lock:
            for waiting in batch:
                refused = TurnedAway(
                    str(block.rejected.get(waiting.transaction.raw, "The node left it out."))
                )
                self._finish(waiting, receipts.get(waiting.transaction.hash, refused))
            if self._waiting:
                self._wake.set()

    def _turn_away(self, waiting: _Waiting) -> None:
        with self._lock:
            self._finish(
                waiting, TurnedAway("The node could not run that transaction. The host's log says why.")
            )
        self._wake.set()

    def _finish(self, waiting: _Waiting, outcome: Json | Exception) -> None:
        self._held_back.pop(waiting.transaction.hash, None)
        sender = waiting.transaction.sender
        if rest := [other for other in self._waiting.pop(sender) if other is not waiting]:
            self._waiting[sender] = rest
        if isinstance(outcome, Exception):
            waiting.receipt.set_exception(outcome)
        else:
            waiting.receipt.set_result(outcome)
