"""Getting one key's transactions into the chain: each of them once."""

import math
import random
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Self

from parlour.chain import abi, lag, transactions
from parlour.chain.keys import Key
from parlour.chain.logs import fetch_known
from parlour.chain.policy import Policy
from parlour.chain.rpc import QuotaSpent, Rpc, RpcError
from parlour.chain.transactions import GAS_CAP, Fees, Transaction
from parlour.core.errors import Refusal, Unavailable
from parlour.core.types import Address, Json, checksum

PATIENCE = 60.0
PUBLIC_PATIENCE = 300.0
STUCK_AFTER = 30.0
POLL = 0.5
POLLS_BETWEEN_OFFERS = 4
_WAIT_AND_SEE = re.compile(r"nonce too low|already|known|underpriced|base ?fee|fee cap", re.IGNORECASE)


class Receipt(NamedTuple):
    hash: str
    block: int
    gas: int
    logs: list[Json]
    created: Address | None

    @classmethod
    def of(cls, receipt: Json) -> Self:
        """From a node's."""
        created = receipt.get("contractAddress")
        return cls(
            hash=receipt["transactionHash"],
            block=int(receipt["blockNumber"], 16),
            gas=int(receipt["gasUsed"], 16),
            logs=receipt["logs"],
            created=checksum(created) if created else None,
        )


class NonceTaken(Unavailable):
    """Another transaction from the same key was mined in this one's place."""


class _Attempt:
    """The transactions that have been offered for one nonce, the dearest last."""

    def __init__(
        self, sign: Callable[[Fees], Transaction], fees: Fees, highest_price: float, since: int
    ) -> None:
        self._sign = sign
        self._highest_price = highest_price
        self.since = since
        """The chain's head before the first offer."""
        self.is_spent = False
        self.offers: list[Transaction] = []
        self._bid(fees)

    def outbid(self, present: Fees) -> None:
        """A node replaces a transaction only with one that pays an eighth more."""
        self._bid(Fees(*(max(old * 9 // 8 + 1, new) for old, new in zip(self._fees, present, strict=True))))

    def _bid(self, fees: Fees) -> None:
        self._fees = Fees(*(int(min(fee, self._highest_price)) for fee in fees))
        self.offers.append(self._sign(self._fees))
        self.priced_at = time.monotonic()
        self.polls = 0


class Sender:
    def __init__(self, rpc: Rpc, chain_id: int, key: Key, policy: Policy) -> None:
        self._rpc = rpc
        self._chain_id = chain_id
        self._key = key
        self._policy = policy
        self._lock = threading.Lock()
        self._landed: deque[Transaction] = deque(maxlen=16)

    def send(
        self,
        to: Address | None,
        data: bytes,
        *,
        value: int = 0,
        nonce: int | None = None,
        package: str = "parlour",
    ) -> Receipt:
        """Returns once the transaction is in a block. Raises the contract's `Refusal`, as `package` words it."""
        with self._lock:
            gas = self._estimate(to, data, value, package)
            if data:
                gas = self._with_a_margin(gas)
            deadline = time.monotonic() + (PATIENCE if self._policy.blocks_are_final else PUBLIC_PATIENCE)
            while not (receipt := self._land(self._signer(to, data, gas, value, nonce), deadline)):
                if nonce is not None:
                    raise NonceTaken
        if receipt["status"] != "0x1":
            self._estimate(to, data, value, package)  # Somebody moved first. Asking again gives the reason.
            raise abi.refusal(None)
        return Receipt.of(receipt)

    def send_within(self, to: Address, data: bytes, *, gas: int, highest_price: int) -> Json:
        """For a sender on a budget. Returns the node's receipt, even that of a transaction that reverted.

        It follows this sender's last transaction, so that one which a reorg has undone is not replaced.
        """
        with self._lock:
            deadline = time.monotonic() + PUBLIC_PATIENCE
            receipt = None
            try:
                while not receipt:
                    nonce = max(self._nonce("latest"), self._nonce_after_our_last())
                    receipt = self._land(self._signer(to, data, gas, 0, nonce), deadline, highest_price)
            except Unavailable:
                self._landed.clear()
                raise
            return receipt

    def offer_again_what_was_undone(self) -> None:
        with self._lock:
            self._fill_the_gap(self._nonce_after_our_last(), is_stuck=False)

    def fees(self) -> Fees:
        """Twice the base fee outlasts six full blocks."""
        if self._policy.gas_is_free:
            return Fees()
        tip = int(self._rpc.request("eth_maxPriorityFeePerGas"), 16)
        return Fees(
            2 * int(fetch_known(self._rpc, "eth_getBlockByNumber", "latest", False)["baseFeePerGas"], 16)
            + tip,
            tip,
        )

    def _with_a_margin(self, estimate: int) -> int:
        """The margin covers a move that grows dearer before it lands, as a shot that becomes a kill."""
        wanted = estimate * 5 // 4 + 100_000
        if wanted <= GAS_CAP or self._policy.gas_is_free:
            return min(wanted, GAS_CAP)
        block_limit = int(fetch_known(self._rpc, "eth_getBlockByNumber", "latest", False)["gasLimit"], 16)
        # Only a chain that lets a transaction pass the usual cap gives an estimate above it.
        return min(wanted, block_limit) if estimate > GAS_CAP else min(GAS_CAP, block_limit)

    def _estimate(self, to: Address | None, data: bytes, value: int, package: str) -> int:
        return estimate_gas(self._rpc, self._policy, self._key.address, to, data, value, package)

    def _signer(
        self, to: Address | None, data: bytes, gas: int, value: int, nonce: int | None
    ) -> Callable[[Fees], Transaction]:
        # Two processes that send the same call with one key must not make the same transaction.
        if data:
            gas -= random.SystemRandom().randrange(4096)
        nonce = self._nonce("latest") if nonce is None else nonce
        return lambda fees: transactions.sign(
            self._key, chain_id=self._chain_id, nonce=nonce, gas=gas, to=to, data=data, fees=fees, value=value
        )

    def _nonce(self, block: str) -> int:
        return int(self._rpc.request("eth_getTransactionCount", self._key.address, block), 16)

    def _nonce_after_our_last(self) -> int:
        return self._landed[-1].nonce + 1 if self._landed else 0

    def _land(
        self, sign: Callable[[Fees], Transaction], deadline: float, highest_price: float = math.inf
    ) -> Json | None:
        """Offers one nonce until it is mined, again if it is dropped and dearer if it sticks.

        `None` means that another transaction took the nonce, and so that none of ours can ever land.
        """
        look = self._look_where_final if self._policy.blocks_are_final else self._look_where_public
        since = 0 if self._policy.blocks_are_final else int(self._rpc.request("eth_blockNumber"), 16)
        attempt = _Attempt(sign, self.fees(), highest_price, since)
        trouble = ""
        while time.monotonic() < deadline:
            try:
                if receipt := look(attempt):
                    return receipt
            except NonceTaken:
                return None
            except Unavailable as error:
                trouble = f"{error} "
                if isinstance(error, QuotaSpent):
                    break
                time.sleep(POLL)
        raise Unavailable(
            f"{trouble}The chain did not confirm the move. Look at the game before you send it again."
        )

    def _look_where_final(self, attempt: _Attempt) -> Json | None:
        is_spent = self._offer(attempt.offers[-1])
        if receipt := self._receipt(attempt):
            return receipt
        if is_spent:
            raise NonceTaken
        time.sleep(POLL)
        return None

    def _look_where_public(self, attempt: _Attempt) -> Json | None:
        is_time_to_offer = attempt.polls % POLLS_BETWEEN_OFFERS == 0
        if is_time_to_offer:
            attempt.is_spent = self._offer(attempt.offers[-1])
        time.sleep(POLL)
        if receipt := self._receipt(attempt):
            return receipt
        if attempt.is_spent and self._lost_the_nonce(attempt.offers, attempt.since):
            raise NonceTaken
        attempt.polls += 1
        if is_time_to_offer and attempt.polls > 1:
            is_stuck = time.monotonic() > attempt.priced_at + STUCK_AFTER
            if not attempt.is_spent:
                self._fill_the_gap(attempt.offers[0].nonce, is_stuck)
            if is_stuck:
                attempt.outbid(self.fees())
        return None

    def _receipt(self, attempt: _Attempt) -> Json | None:
        for offer in attempt.offers:
            if receipt := self._rpc.request("eth_getTransactionReceipt", offer.hash):
                self._landed.append(offer)
                return dict(receipt)
        return None

    def _offer(self, transaction: Transaction) -> bool:
        """Returns whether the node says that the nonce is spent."""
        try:
            self._rpc.request("eth_sendRawTransaction", "0x" + transaction.raw.hex())
        except RpcError as error:
            if not _WAIT_AND_SEE.search(str(error)):
                raise _explained(error) from None
            return "nonce too low" in str(error).lower()
        return False

    def _fill_the_gap(self, nonce: int, is_stuck: bool) -> None:
        """A reorg may undo the transactions before this one. Ours are offered again, and others' stood in for."""
        landed = {each.nonce: each for each in self._landed}
        for missing in range(self._nonce("latest"), nonce):
            if missing in landed:
                self._offer(landed[missing])
            elif is_stuck:
                self._offer(self._signer(self._key.address, b"", 21_000, 0, missing)(self.fees()))

    def _lost_the_nonce(self, offers: list[Transaction], since: int) -> bool:
        """A missing receipt proves nothing, as the node may lag. Only the blocks themselves do."""
        head = int(self._rpc.request("eth_blockNumber"), 16)
        with suppress(RpcError):
            if self._nonce(hex(head)) > offers[0].nonce:
                blocks = (
                    fetch_known(self._rpc, "eth_getBlockByNumber", hex(n), False)
                    for n in range(since, head + 1)
                )
                return not any(offer.hash in block["transactions"] for block in blocks for offer in offers)
        return False


def estimate_gas(
    rpc: Rpc,
    policy: Policy,
    sender: Address,
    to: Address | None,
    data: bytes,
    value: int = 0,
    package: str = "parlour",
) -> int:
    """Raises the contract's `Refusal`, as `package` words it."""
    call = {"from": sender, "data": "0x" + data.hex(), "value": hex(value)}
    if to:
        call["to"] = to
    # A move is judged at the next block's time. An embedded node uses that time for `latest` too.
    block = "latest" if policy.blocks_are_final else "pending"
    estimate = partial(rpc.request, "eth_estimateGas", call, block)
    try:
        return int(lag.with_a_second_opinion(estimate, RpcError, may_lag=policy.node_may_lag), 16)
    except RpcError as error:
        if error.is_revert:
            raise abi.refusal(error.data, package) from None
        raise _explained(error) from None


def _explained(error: RpcError) -> Exception:
    if "insufficient funds" in str(error).lower():
        return Refusal(
            "This key has too little gas money. `parlour account show` gives the address to send it to."
        )
    return error
