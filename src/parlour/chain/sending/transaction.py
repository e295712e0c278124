"""A transaction on its way: offered again if it is dropped, and dearer if it sticks."""

import math
import time
from bisect import bisect_left
from typing import Protocol

from parlour.chain import transactions
from parlour.chain.keys import Key
from parlour.chain.policy import Policy
from parlour.chain.receipts import Receipt
from parlour.chain.rpc import Halted, Rpc, RpcError, TurnedAway
from parlour.chain.sending.steps import POLL, Answer, Sighting
from parlour.chain.transactions import Fees, Transaction
from parlour.core.errors import MoveInDoubt, NotInvited, ParlourError, QuotaSpent, Refusal, Unavailable
from parlour.core.types import Json

KIND = "transaction"
PATIENCE = 60.0
PUBLIC_PATIENCE = 300.0
STUCK_AFTER = 30.0
SECONDS_BETWEEN_OFFERS = 2.0
REORG_MARGIN = 2
STATE_IS_KEPT_FOR = 100
"""Blocks, on a node that is no archive."""
SEARCHES_OF_AN_OLD_CHAIN = 3


class Reverted(Refusal, code=None):
    """The transaction reached the chain, and its contract refused it."""


class Origin(Protocol):
    """What a transaction needs of its sender."""

    rpc: Rpc
    key: Key
    policy: Policy

    def fees(self) -> Fees: ...

    def nonce_at(self, block: str) -> int: ...

    def fill_the_gap(self, nonces: range, *, is_stuck: bool) -> None: ...

    def note_a_new_offer(self) -> None: ...

    def note_a_landing(self, transaction: Transaction) -> None: ...


class SentTransaction:
    """The transactions that have been offered for one move. They share a nonce, so only one can land."""

    def __init__(
        self, origin: Origin, offers: list[Transaction], since: int, highest_price: float = math.inf
    ) -> None:
        """The dearest of the `offers` is last. `since` is a block that came before the first was signed."""
        self._origin = origin
        self._is_final = self.is_forgotten_if_turned_away = origin.policy.blocks_are_final
        self.patience = PATIENCE if self._is_final else PUBLIC_PATIENCE
        self.offers = offers
        self.nonce = offers[0].nonce
        self.receipt: Receipt | None = None
        self.node_receipt: Json | None = None
        """As the node gave it, also for a transaction that reverted."""
        self._since = since
        self._highest_price = highest_price
        self._began = self._priced_at = time.monotonic()
        self._next_offer = self._next_look_at_the_nonce = 0.0
        self._failed_searches = 0
        self._answer: Answer = "unclear"
        self._error: ParlourError | None = None

    @property
    def trouble(self) -> str:
        return str(self._error or "The chain is slow.")

    def offer(self) -> Answer:
        if self._is_final:
            return self._hand_over()
        if time.monotonic() < self._next_offer and self._answer in ("taken", "unclear"):
            return self._answer
        is_the_first = not self._next_offer
        self._next_offer = time.monotonic() + SECONDS_BETWEEN_OFFERS
        self._outbid_if_stuck()
        if self._hand_over() == "taken" and is_the_first:
            self._next_look_at_the_nonce = self._next_offer
            time.sleep(POLL)  # It cannot be in a block yet.
        return self._answer

    def look(self) -> Sighting:
        if seen := self._look_for_a_receipt():
            return seen
        if self._is_final:
            return self._look_at_a_final_nonce()
        if time.monotonic() < self._next_look_at_the_nonce:
            return "nothing"
        self._next_look_at_the_nonce = time.monotonic() + SECONDS_BETWEEN_OFFERS
        return self._look_at_the_nonce()

    def withdraw(self) -> None:
        """Does nothing, since only a sponsor tries a move before it sends it."""

    def why_never(self) -> ParlourError:
        if self.node_receipt:
            return Reverted()
        return self._error if isinstance(self._error, NotInvited) else Refusal(str(self._error))

    def why_in_doubt(self) -> ParlourError:
        return MoveInDoubt(
            f"{self.trouble} It is not known yet whether the move was played. "
            "Asking for it again is safe, and tells you."
        )

    def as_json(self) -> Json:
        return {"kind": KIND, "offers": [offer.raw.hex() for offer in self.offers], "since": self._since}

    def _hand_over(self) -> Answer:
        raw = "0x" + self.offers[-1].raw.hex()
        try:
            if self._is_final:  # An embedded chain answers with the receipt (EIP-7966).
                self.node_receipt = self._origin.rpc.request("eth_sendRawTransactionSync", raw)
            else:
                self._origin.rpc.request("eth_sendRawTransaction", raw)
        except (TurnedAway, NotInvited) as error:
            self._answer, self._error = "turned away", error
        except (Halted, QuotaSpent) as error:
            self._answer, self._error = "down", error
        except RpcError as error:
            self._answer, self._error = "unclear", Unavailable(f"The node says: {str(error).rstrip('.')}.")
        except Unavailable as error:
            self._answer, self._error = "unclear", error
        else:
            self._answer, self._error = "taken", None
        return self._answer

    def _outbid_if_stuck(self) -> None:
        if time.monotonic() < self._priced_at + STUCK_AFTER:
            return
        self._priced_at, last = time.monotonic(), self.offers[-1]
        try:
            fees = transactions.fees_of(last).outbid(self._origin.fees()).capped(self._highest_price)
        except (RpcError, Unavailable):
            return
        if fees != transactions.fees_of(last):
            self.offers.append(transactions.repriced(self._origin.key, last, fees))
            self._origin.note_a_new_offer()

    def _look_for_a_receipt(self) -> Sighting | None:
        for offer in self.offers:
            if found := self.node_receipt or self._origin.rpc.request(
                "eth_getTransactionReceipt", offer.hash
            ):
                self._origin.note_a_landing(offer)
                self.node_receipt = found
                if found["status"] != "0x1":
                    return "reverted"
                self.receipt = Receipt.of(found)
                return "played"
        return None

    def _look_at_a_final_nonce(self) -> Sighting:
        """Looks for the move on an embedded chain. A lower nonce than the move's means that a restore has ended it."""
        if self._origin.nonce_at("latest") == self.nonce:
            return "nothing"
        return self._look_for_a_receipt() or "nonce taken"

    def _look_at_the_nonce(self) -> Sighting:
        head = int(self._origin.rpc.request("eth_blockNumber"), 16)
        next_nonce = self._origin.nonce_at(hex(head))
        if next_nonce <= self.nonce:
            is_stuck = time.monotonic() > self._began + STUCK_AFTER
            self._origin.fill_the_gap(range(next_nonce, self.nonce), is_stuck=is_stuck)
            return "nothing"
        try:
            return self._find_what_used_the_nonce(head)
        except RpcError:
            if head > self._since + STATE_IS_KEPT_FOR:
                self._failed_searches += 1
            return "untraceable" if self._failed_searches >= SEARCHES_OF_AN_OLD_CHAIN else "nothing"

    def _find_what_used_the_nonce(self, head: int) -> Sighting:
        """Finds the transaction that has the move's nonce. A missing receipt proves nothing, as the node may lag."""
        blocks = range(max(0, min(self._since, head) - REORG_MARGIN), head + 1)
        place = bisect_left(blocks, True, key=lambda block: self._origin.nonce_at(hex(block)) > self.nonce)
        if place == 0:
            return "nonce taken"  # Before this move was signed.
        block = self._origin.rpc.request("eth_getBlockByNumber", hex(blocks.start + place), True)
        if not block:
            return "nothing"
        for found in block["transactions"]:
            if (
                found["from"].lower() == self._origin.key.address.lower()
                and int(found["nonce"], 16) == self.nonce
            ):
                return "nothing" if found["hash"] in [offer.hash for offer in self.offers] else "nonce taken"
        return "nothing"
