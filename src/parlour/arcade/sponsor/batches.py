"""Gathers checked moves, and sends them together from the keeper's key."""

import logging
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field

from parlour.arcade.sponsor.budget import Budget
from parlour.chain import forwarder
from parlour.chain.sender import Receipt, Sender
from parlour.chain.signed_moves import Fate, SignedMove, call_to_play_batch, fates_in, fit_together
from parlour.chain.transactions import GAS_CAP
from parlour.core.errors import MoveExpired, Refusal, WrongNonce
from parlour.core.types import Json

log = logging.getLogger("parlour")

GATHERING = 1.0
"""The most seconds that a move waits for company."""
WATCHED_FOR = 60.0
SECONDS_BETWEEN_LOOKS = 3.0
"""After a batch, the sponsor looks this long and this often for a reorg that has undone it."""
OUT_OF_COIN = "The host's key is out of gas money."


@dataclass
class Accepted:
    """A move that has been checked, and whose highest cost has been reserved."""

    move: SignedMove
    gas: int
    """The most that it can take of a transaction."""
    highest_price: int
    expense: int
    is_urgent: bool
    arrived: float = field(default_factory=time.monotonic)
    fate: Future[Fate] = field(default_factory=Future)


def unless_in_doubt(fate: Fate) -> Fate:
    """A move that is too late, or whose nonce is used, may have been played already. The next look settles that."""
    return Fate("waiting") if fate.code in (WrongNonce.code, MoveExpired.code) else fate


class Batches:
    def __init__(self, sender: Sender, budget: Budget) -> None:
        self._sender = sender
        self._budget = budget
        self._queue: list[Accepted] = []
        self._lock = threading.Lock()
        self._watched_until = 0.0
        self._next_look = 0.0
        self.last_block = 0
        """Of the latest batch."""

    def add(self, accepted: Accepted) -> None:
        with self._lock:
            self._queue.append(accepted)

    def work(self) -> None:
        if batch := self._take_a_batch():
            try:
                self._send(batch)
            finally:
                for each in batch:
                    if not each.fate.done():
                        each.fate.set_result(Fate("waiting"))
        elif self._next_look < time.monotonic() < self._watched_until:
            self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            self._sender.offer_again_what_was_undone()

    def _take_a_batch(self) -> list[Accepted]:
        """In the order of arrival. A long move, or a smart wallet's, goes alone."""
        with self._lock:
            if not any(each.is_urgent or each.arrived + GATHERING < time.monotonic() for each in self._queue):
                return []
            batch = [self._queue.pop(0)]
            while self._queue and _fit_together([*batch, self._queue[0]]):
                batch.append(self._queue.pop(0))
            return batch

    def _send(self, batch: list[Accepted]) -> None:
        moves = [each.move for each in batch]
        data = call_to_play_batch(moves) if moves[0].fits_a_batch else moves[0].call_to_play()
        try:
            receipt = self._sender.send_within(
                forwarder.ADDRESS,
                data,
                gas=sum(each.gas for each in batch),
                highest_price=min(each.highest_price for each in batch),
            )
        except Refusal:
            log.warning("The sponsor's key is out of gas money, so players must pay for their own moves.")
            self._budget.settle({each.expense: 0 for each in batch})
            for each in batch:
                each.fate.set_result(Fate("declined", reason=OUT_OF_COIN))
            return
        self.last_block = max(self.last_block, int(receipt["blockNumber"], 16))
        self._watched_until = time.monotonic() + WATCHED_FOR
        self._share_the_cost(batch, receipt)
        if receipt["status"] == "0x1":
            for each, fate in zip(batch, fates_in(Receipt.of(receipt), moves), strict=True):
                each.fate.set_result(unless_in_doubt(fate))

    def _share_the_cost(self, batch: list[Accepted], receipt: Json) -> None:
        """A receipt does not say what each move took, so they pay in proportion to what each could have."""
        cost = int(receipt["gasUsed"], 16) * int(receipt["effectiveGasPrice"], 16)
        cost += int(receipt.get("l1Fee") or "0x0", 16)
        all_gas = sum(each.gas for each in batch)
        self._budget.settle({each.expense: cost * each.gas // all_gas + 1 for each in batch})


def _fit_together(batch: list[Accepted]) -> bool:
    return fit_together([each.move for each in batch]) and sum(each.gas for each in batch) <= GAS_CAP
