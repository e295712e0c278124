"""Sending one key's moves with its own gas."""

import math
import random
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from parlour.chain import abi, retries, transactions
from parlour.chain.keys import Key
from parlour.chain.logs import fetch_known
from parlour.chain.policy import Policy
from parlour.chain.receipts import Receipt
from parlour.chain.rpc import Rpc, RpcError
from parlour.chain.sending import transaction
from parlour.chain.sending.outbox import MOST_SIGNINGS, Outbox, Wish
from parlour.chain.sending.steps import SentMove
from parlour.chain.sending.transaction import Reverted, SentTransaction
from parlour.chain.transactions import GAS_CAP, Fees, Transaction
from parlour.core.errors import MoveInDoubt, Refusal
from parlour.core.types import Address, Json


class TooLittleGasMoney(Refusal, code=None):
    """This key has too little gas money. `parlour account show` gives the address to send it to."""


class Sender:
    def __init__(
        self, rpc: Rpc, chain_id: int, key: Key, policy: Policy, outbox: Outbox | None = None
    ) -> None:
        self.rpc = rpc
        self.key = key
        self.policy = policy
        self._chain_id = chain_id
        self._outbox = outbox or Outbox()
        self._outbox.readers[transaction.KIND] = self._read
        self._landed: deque[Transaction] = deque(maxlen=16)

    def send(
        self,
        to: Address | None,
        data: bytes,
        *,
        value: int = 0,
        nonce: int | None = None,
        package: str = "parlour",
        wish: Wish | None = None,
    ) -> Receipt:
        """Sends a transaction.

        Returns once the transaction is in a block. Raises the contract's `Refusal` as `package` words it, or `MoveInDoubt`.
        With a `nonce` it raises `NonceTaken` if another transaction has that.
        """

        def sign() -> SentTransaction:
            gas = estimate_gas(self.rpc, self.policy, self.key.address, to, data, value, package)
            if data:
                gas = self._with_a_margin(gas)
            return self.sign(to, data, gas=gas, value=value, nonce=nonce, in_doubt=self._outbox.open_moves)

        wish = wish or Wish.of("a transaction", to, data, value)
        try:
            return self._outbox.send(wish, sign, signings=MOST_SIGNINGS if nonce is None else 1)
        except MoveInDoubt:
            self.forget_what_landed()
            raise
        except Reverted:
            # Somebody moved first. Asking again gives the reason.
            estimate_gas(self.rpc, self.policy, self.key.address, to, data, value, package)
            raise abi.refusal(None) from None

    def sign(
        self,
        to: Address | None,
        data: bytes,
        *,
        gas: int,
        value: int = 0,
        nonce: int | None = None,
        in_doubt: Sequence[SentMove] = (),
        highest_price: float = math.inf,
    ) -> SentTransaction:
        """A transaction that has not left yet. It outbids any of those `in_doubt` that has its nonce."""
        fees, since = self._quote()
        if nonce is None:
            # A node that lags may lack this sender's last transaction, and a reorg may have undone it.
            nonce = max(self.nonce_at("latest"), self.nonce_after_our_last())
        for earlier in in_doubt:
            if (
                isinstance(earlier, SentTransaction)
                and earlier.nonce == nonce
                and not self.policy.gas_is_free
            ):
                fees = transactions.fees_of(earlier.offers[-1]).outbid(fees)
        fees = fees.capped(highest_price)
        if data:  # Two devices that send the same call with one key must not make the same transaction.
            gas -= random.SystemRandom().randrange(4096)
        if not self.policy.gas_is_free:
            retries.with_a_second_opinion(
                partial(self._require_coin, gas * fees.most + value),
                TooLittleGasMoney,
                may_lag=self.policy.node_may_lag,
            )
        signed = transactions.sign(
            self.key, chain_id=self._chain_id, nonce=nonce, gas=gas, to=to, data=data, fees=fees, value=value
        )
        return SentTransaction(self, [signed], since, highest_price)

    def fees(self) -> Fees:
        return self._quote()[0]

    def nonce_at(self, block: str) -> int:
        return int(self.rpc.request("eth_getTransactionCount", self.key.address, block), 16)

    def nonce_after_our_last(self) -> int:
        return self._landed[-1].nonce + 1 if self._landed else 0

    def forget_what_landed(self) -> None:
        """Has the next transaction take the chain's nonce, in case an earlier one can no longer be put back."""
        self._landed.clear()

    def fill_the_gap(self, nonces: range, *, is_stuck: bool) -> None:
        """Offers again this sender's transactions that a reorg has undone. Once stuck, it stands in for others'."""
        landed = {each.nonce: each for each in self._landed}
        for nonce in nonces:
            with suppress(RpcError, TooLittleGasMoney):
                if nonce in landed:
                    self.rpc.request("eth_sendRawTransaction", "0x" + landed[nonce].raw.hex())
                elif is_stuck:
                    self.sign(self.key.address, b"", gas=21_000, nonce=nonce).offer()

    def note_a_new_offer(self) -> None:
        self._outbox.save()

    def note_a_landing(self, transaction: Transaction) -> None:
        if not self.policy.blocks_are_final and transaction.nonce >= self.nonce_after_our_last():
            self._landed.append(transaction)

    def _quote(self) -> tuple[Fees, int]:
        """The fees to offer now, and the latest block. Twice the base fee outlasts six full blocks."""
        if self.policy.gas_is_free:
            return Fees(), 0
        tip = int(self.rpc.request("eth_maxPriorityFeePerGas"), 16)
        head = fetch_known(self.rpc, "eth_getBlockByNumber", "latest", False)
        return Fees(2 * int(head["baseFeePerGas"], 16) + tip, tip), int(head["number"], 16)

    def _require_coin(self, wei: int) -> None:
        if int(self.rpc.request("eth_getBalance", self.key.address, "latest"), 16) < wei:
            raise TooLittleGasMoney

    def _with_a_margin(self, estimate: int) -> int:
        """A gas limit that covers a move which grows dearer before it lands, as a shot that becomes a kill."""
        wanted = estimate * 5 // 4 + 100_000
        if wanted <= GAS_CAP or self.policy.gas_is_free:
            return min(wanted, GAS_CAP)
        block_limit = int(fetch_known(self.rpc, "eth_getBlockByNumber", "latest", False)["gasLimit"], 16)
        # Only a chain that lets a transaction pass the usual cap gives an estimate above it.
        return min(wanted, block_limit) if estimate > GAS_CAP else min(GAS_CAP, block_limit)

    def _read(self, stored: Json) -> SentTransaction:
        offers = [transactions.decode(bytes.fromhex(raw)) for raw in stored["offers"]]
        return SentTransaction(self, offers, stored["since"])


def estimate_gas(
    rpc: Rpc,
    policy: Policy,
    sender: Address,
    to: Address | None,
    data: bytes,
    value: int = 0,
    package: str = "parlour",
) -> int:
    """The gas that a call would take now. Raises the contract's `Refusal`, as `package` words it."""
    call = {"from": sender, "data": "0x" + data.hex(), "value": hex(value)}
    if to:
        call["to"] = to
    # A move is judged at the next block's time. An embedded node uses that time for `latest` too.
    block = "latest" if policy.blocks_are_final else "pending"
    estimate = partial(rpc.request, "eth_estimateGas", call, block)
    try:
        return int(retries.with_a_second_opinion(estimate, RpcError, may_lag=policy.node_may_lag), 16)
    except RpcError as error:
        if error.is_revert:
            raise abi.refusal(error.data, package) from None
        if "insufficient funds" in str(error).lower():
            raise TooLittleGasMoney from None
        raise
