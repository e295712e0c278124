"""Gathers checked moves, and sends them together from the keeper's key."""

import logging
import math
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field

from parlour.arcade.sponsor.budget import Budget
from parlour.chain import forwarder, retries
from parlour.chain.logs import mark_at
from parlour.chain.rpc import RpcError
from parlour.chain.sending.sender import Sender, TooLittleGasMoney
from parlour.chain.sending.steps import follow, look_at
from parlour.chain.sending.transaction import SentTransaction
from parlour.chain.signed_moves import (
    Fate,
    SignedMove,
    call_to_play_batch,
    fates_in,
    fit_together,
    unless_in_doubt,
)
from parlour.chain.transactions import GAS_CAP
from parlour.core.errors import Unavailable
from parlour.core.types import Json

log = logging.getLogger("parlour")

GATHERING = 1.0
"""The most seconds that a move waits for company."""
WATCHED_FOR = 60.0
SECONDS_BETWEEN_LOOKS = 3.0
"""After a batch, the sponsor looks this long and this often for a reorg that has undone it."""
MOST_IN_DOUBT = 20
PATIENCE = 65.0
"""Seconds for which a batch is offered, which is long enough to raise its price twice."""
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


class Batches:
    def __init__(self, sender: Sender, budget: Budget) -> None:
        self._sender = sender
        self._budget = budget
        self._queue: list[Accepted] = []
        self._lock = threading.Lock()
        self.alarm = threading.Event()
        self._watched_until = 0.0
        self._next_look = 0.0
        self._in_doubt: list[tuple[SentTransaction, list[Accepted]]] = []
        """Batches that no block has yet. They share one nonce with the next, so at most one of them can land."""
        self._has_heard_of_a_reorg = False
        self._landed_again_by = 0
        self.last_block = 0
        """Of the latest batch."""

    def add(self, accepted: Accepted) -> None:
        with self._lock:
            self._queue.append(accepted)
        self.alarm.set()

    def hear_of_a_reorg(self) -> None:
        self._has_heard_of_a_reorg = True
        self.alarm.set()

    def is_undone(self, block: int) -> bool:
        """Whether that block may lack moves that a reorg has undone, and that are about to be back."""
        return self._has_heard_of_a_reorg or block < self._landed_again_by

    def work(self) -> float | None:
        if self._has_heard_of_a_reorg:
            try:
                retries.retry(self._land_again_what_was_undone)
            finally:
                self._has_heard_of_a_reorg = False
        if batch := self._take_a_batch():
            try:
                self._send(batch)
            finally:
                for each in batch:
                    if not each.fate.done():
                        each.fate.set_result(Fate("waiting"))
        elif self._next_look < time.monotonic() < self._watched_until:
            self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            self._offer_again_what_was_undone("latest")
            self._count_what_landed_late()
        if self._queue:
            return self._time_to_send() - time.monotonic()
        return self._next_look - time.monotonic() if time.monotonic() < self._watched_until else None

    def _time_to_send(self) -> float:
        return min(
            (each.arrived + (0 if each.is_urgent else GATHERING) for each in self._queue), default=math.inf
        )

    def _offer_again_what_was_undone(self, block: str) -> bool:
        """Offers again the batches that a block lacks, and returns whether there are any."""
        undone = range(self._sender.nonce_at(block), self._sender.nonce_after_our_last())
        self._sender.fill_the_gap(undone, is_stuck=False)
        return bool(undone)

    def _land_again_what_was_undone(self) -> None:
        head = mark_at(self._sender.rpc, "latest")
        if head is None or self._offer_again_what_was_undone(hex(head.number)):
            raise retries.NodeIsBehind
        self._landed_again_by = head.number
        self.last_block = max(self.last_block, head.number)

    def _take_a_batch(self) -> list[Accepted]:
        """The next moves to send, in the order of their arrival. A long move, or a smart wallet's, goes alone."""
        with self._lock:
            if time.monotonic() < self._time_to_send():
                return []
            batch = [self._queue.pop(0)]
            while self._queue and _fit_together([*batch, self._queue[0]]):
                batch.append(self._queue.pop(0))
            return batch

    def _send(self, batch: list[Accepted]) -> None:
        try:
            sent = self._land(batch)
        except TooLittleGasMoney:
            log.warning("The sponsor's key is out of gas money, so players must pay for their own moves.")
            self._release(batch)
            for each in batch:
                each.fate.set_result(Fate("declined", reason=OUT_OF_COIN))
            return
        except (RpcError, Unavailable):  # It was never signed.
            self._release(batch)
            raise
        self._watched_until = time.monotonic() + WATCHED_FOR
        if sent.node_receipt is None:
            log.warning("The sponsor could not send a batch. %s", sent.trouble)
            self._release(batch)
            self._in_doubt = [*self._in_doubt, (sent, batch)][-MOST_IN_DOUBT:]
            self._sender.forget_what_landed()
            return
        self.last_block = max(self.last_block, int(sent.node_receipt["blockNumber"], 16))
        self._share_the_cost(batch, sent.node_receipt)
        if sent.receipt:
            for each, fate in zip(batch, fates_in(sent.receipt, [each.move for each in batch]), strict=True):
                each.fate.set_result(unless_in_doubt(fate))
        self._count_what_landed_late()

    def _land(self, batch: list[Accepted]) -> SentTransaction:
        moves = [each.move for each in batch]
        while True:
            sent = self._sender.sign(
                forwarder.ADDRESS,
                call_to_play_batch(moves) if moves[0].fits_a_batch else moves[0].call_to_play(),
                gas=sum(each.gas for each in batch),
                in_doubt=[earlier for earlier, _ in self._in_doubt[-1:]],
                highest_price=min(each.highest_price for each in batch),
            )
            sent.patience = PATIENCE
            if follow(sent) != "sign again":
                return sent

    def _release(self, batch: list[Accepted]) -> None:
        self._budget.settle({each.expense: 0 for each in batch})

    def _count_what_landed_late(self) -> None:
        for sent, batch in list(self._in_doubt):
            if look_at(sent) != "nothing":
                self._in_doubt.remove((sent, batch))
                if sent.node_receipt:
                    self._share_the_cost(batch, sent.node_receipt)

    def _share_the_cost(self, batch: list[Accepted], receipt: Json) -> None:
        """Charges a batch's cost to its moves, by the gas that each could have taken. A receipt does not say what each took."""
        cost = int(receipt["gasUsed"], 16) * int(receipt["effectiveGasPrice"], 16)
        cost += int(receipt.get("l1Fee") or "0x0", 16)
        all_gas = sum(each.gas for each in batch)
        self._budget.settle({each.expense: cost * each.gas // all_gas + 1 for each in batch})


def _fit_together(batch: list[Accepted]) -> bool:
    return fit_together([each.move for each in batch]) and sum(each.gas for each in batch) <= GAS_CAP
