"""Takes signed moves, checks each before it pays for it, and says what became of it."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress

from parlour.arcade.desk.health import Check
from parlour.arcade.sponsor.batches import Accepted, Batches
from parlour.arcade.sponsor.budget import Budget
from parlour.arcade.sponsor.terms import Terms
from parlour.chain import forwarder, layer_1
from parlour.chain.interface import Chain
from parlour.chain.keys import Key
from parlour.chain.sending.sender import Sender, estimate_gas
from parlour.chain.signed_moves import Fate, SignedMove, trace, unless_in_doubt
from parlour.core.errors import MoveExpired, Refusal, Unavailable, Unsponsored, WrongNonce
from parlour.core.types import Address
from parlour.core.wording import coins

log = logging.getLogger("parlour")

LONGEST_WAIT = 8.0
"""Seconds for which an offer waits for the move's fate. A page gives up on a request after 12."""
GAS_AFTER_THE_CALL = 30_000
PRICE_HOLDS_FOR = 5.0
BLOCKS_SEARCHED = 5000
WARN_AT = 0.8
SECONDS_BETWEEN_WARNINGS = 3600.0


class ArcadeSponsor:
    """Pays for signed moves. It keeps none on disk: after a restart, a move's player offers it again."""

    def __init__(self, chain: Chain, key: Key, terms: Terms, budget: Budget) -> None:
        self.contracts = terms.contracts
        self._chain = chain
        self._key = key
        self._terms = terms
        self._budget = budget
        self._sender = Sender(chain.rpc, chain.deployment.chain_id, key, chain.deployment.policy)
        self.batches = Batches(self._sender, budget)
        self._latest: dict[Address, Accepted] = {}
        """Each signer's, until its deadline."""
        self._newly_seated: list[Address] = []
        self._lock = threading.Lock()
        self.alarm = threading.Event()
        self._price, self._priced_at = 0, -PRICE_HOLDS_FOR
        self._held = self._balance()
        self._looked_at_block = 0
        self._warned_at = -SECONDS_BETWEEN_WARNINGS

    def offer(self, move: SignedMove, since: int) -> Fate:
        with suppress(TimeoutError):
            return self.take(move, since).result(LONGEST_WAIT)
        return Fate("waiting")

    def take(self, move: SignedMove, since: int) -> Future[Fate]:
        """Checks a move and queues it. The future has its fate."""
        if known := self._under_way(move):
            return known
        try:
            self._terms.require_covered(move)
            return (
                self._accept(move) if (fate := self._fate_on_chain(move, since)) is None else _settled(fate)
            )
        except Unsponsored as error:
            return _settled(Fate("declined", reason=str(error)))
        except Refusal as refusal:
            return _settled(unless_in_doubt(Fate("refused", code=refusal.code)))

    def hear_of_movers(self, players: Collection[Address]) -> None:
        if players:
            self._newly_seated += players
            self.alarm.set()

    def keep_the_books(self) -> float | None:
        """Notes who is seated, forgets moves that have expired, and looks at the key's balance after a batch."""
        seated, self._newly_seated = self._newly_seated, []
        if seated:
            self._budget.note_seated(seated)
        with self._lock:
            now = self._chain.clock()
            self._latest = {
                signer: each
                for signer, each in self._latest.items()
                if each.move.deadline > now or not each.fate.done()
            }
        if self._looked_at_block != self.batches.last_block:
            self._looked_at_block, self._held = self.batches.last_block, self._balance()
            self.warn_if_low()
        return 1.0 if self._latest else None

    def warn_if_low(self) -> None:
        if (warning := self._warning()) and time.monotonic() > self._warned_at + SECONDS_BETWEEN_WARNINGS:
            self._warned_at = time.monotonic()
            log.warning("%s", warning)

    def health(self, name_of: Callable[[str], str]) -> Check:
        with suppress(Unavailable):  # The chain's own check says that the provider is down.
            self._held = self._balance()
        spending, warning = self._budget.spending(), self._warning()
        text = f"In the last 24 hours it has spent {coins(spending.total)} of {coins(self._budget.daily)}."
        if spending.biggest_payers:
            payers = ", ".join(f"{name_of(payer)} {coins(wei)}" for payer, wei in spending.biggest_payers)
            text += f" The most went on: {payers}."
        return Check("sponsor", not warning, f"{text} {warning or f'Its key holds {coins(self._held)}.'}")

    def _warning(self) -> str | None:
        if self._held < self._budget.daily:
            return (
                f"The sponsor's key holds {coins(self._held)}, which is less than a day's budget. "
                f"Send coin to {self._key.address}."
            )
        if self._budget.spending().of_the_open_half > WARN_AT * self._budget.daily / 2:
            return (
                "The sponsor's budget is running out: most of the half that is open to anyone is spent. "
                "After that, only seated players are paid for. A larger --sponsor gives more."
            )
        return None

    def _under_way(self, move: SignedMove) -> Future[Fate] | None:
        """The fate of a move whose signer already has one under way. Two with one nonce cannot both be played."""
        latest = self._latest.get(move.signer)
        if latest is None:
            return None
        is_the_same = latest.move.digest == move.digest
        if not latest.fate.done():
            return latest.fate if is_the_same else _settled(Fate("waiting"))
        return latest.fate if is_the_same and latest.fate.result().state == "played" else None

    def _fate_on_chain(self, move: SignedMove, since: int) -> Fate | None:
        """What the chain has made of a move, or `None` if it could be played now."""
        since = max(since, self._terms.indexed_block - BLOCKS_SEARCHED)
        seen, standing, receipt = trace(self._chain.rpc, move, since)
        if receipt:
            return Fate("played", receipt)
        if seen != "nothing":
            return Fate("refused", code=MoveExpired.code if seen == "expired" else WrongNonce.code)
        return None if standing.next_nonce == move.nonce else Fate("waiting")

    def _accept(self, move: SignedMove) -> Future[Fate]:
        rpc, price, payer = self._chain.rpc, self._highest_price(), self._terms.payer(move)
        self._budget.require(payer, move.gas * price)  # Before the provider is asked to do more.
        call = move.call_to_play()
        gas = estimate_gas(
            rpc,
            self._chain.deployment.policy,
            self._key.address,
            forwarder.ADDRESS,
            call,
            package=self._terms.package_of(move),
        )
        gas += GAS_AFTER_THE_CALL
        most = gas * price + layer_1.fee(rpc, len(call))
        is_urgent = self._terms.is_urgent(move)
        with self._lock:
            if known := self._under_way(move):
                return known
            accepted = Accepted(move, gas, price, self._budget.reserve(payer, most), is_urgent)
            accepted.fate.set_running_or_notify_cancel()  # A player who hangs up must not cancel it.
            self._latest[move.signer] = accepted
        self.batches.add(accepted)
        self.alarm.set()
        return accepted.fate

    def _highest_price(self) -> int:
        """The most to pay for gas: a third over the first offer, which leaves room to raise a stuck batch twice."""
        if time.monotonic() > self._priced_at + PRICE_HOLDS_FOR:
            self._price, self._priced_at = self._sender.fees().most * 4 // 3, time.monotonic()
        return self._price

    def _balance(self) -> int:
        return int(self._chain.rpc.request("eth_getBalance", self._key.address, "latest"), 16)


def _settled(fate: Fate) -> Future[Fate]:
    future: Future[Fate] = Future()
    future.set_result(fate)
    return future
