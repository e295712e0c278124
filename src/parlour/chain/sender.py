"""Getting one key's transactions into the chain: each of them once."""

import random
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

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


class NonceTaken(Unavailable):
    """Another transaction from the same key was mined in this one's place."""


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
        created = receipt.get("contractAddress")
        return Receipt(
            hash=receipt["transactionHash"],
            block=int(receipt["blockNumber"], 16),
            gas=int(receipt["gasUsed"], 16),
            logs=receipt["logs"],
            created=checksum(created) if created else None,
        )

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
        call = {"from": self._key.address, "data": "0x" + data.hex(), "value": hex(value)}
        if to:
            call["to"] = to
        # A move is judged at the next block's time. An embedded node uses that time for `latest` too.
        block = "latest" if self._policy.blocks_are_final else "pending"
        estimate = partial(self._rpc.request, "eth_estimateGas", call, block)
        try:
            return int(lag.with_a_second_opinion(estimate, RpcError, may_lag=self._policy.node_may_lag), 16)
        except RpcError as error:
            if error.is_revert:
                raise abi.refusal(error.data, package) from None
            raise _explained(error) from None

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

    def _land(self, sign: Callable[[Fees], Transaction], deadline: float) -> Json | None:
        """Offers one nonce until it is mined, again if it is dropped and dearer if it sticks.

        `None` means that another transaction took the nonce, and so that none of ours can ever land.
        """
        final = self._policy.blocks_are_final
        since = 0 if final else int(self._rpc.request("eth_blockNumber"), 16)
        fees, priced_at = self.fees(), time.monotonic()
        offers = [sign(fees)]
        polls, spent, trouble = 0, False, ""
        while time.monotonic() < deadline:
            try:
                is_time_to_offer = final or polls % POLLS_BETWEEN_OFFERS == 0
                if is_time_to_offer:
                    spent = self._offer(offers[-1])
                if not final:
                    time.sleep(POLL)
                for offer in offers:
                    if receipt := self._rpc.request("eth_getTransactionReceipt", offer.hash):
                        self._landed.append(offer)
                        return dict(receipt)
                if spent and (final or self._lost_the_nonce(offers, since)):
                    return None
                is_stuck = not final and time.monotonic() > priced_at + STUCK_AFTER
                if not final and not spent and polls and is_time_to_offer:
                    self._fill_the_gap(offers[0].nonce, is_stuck)
                polls += 1
                if is_stuck and is_time_to_offer:
                    fees = Fees(
                        *(max(old * 9 // 8 + 1, new) for old, new in zip(fees, self.fees(), strict=True))
                    )
                    offers.append(sign(fees))
                    priced_at, polls = time.monotonic(), 0
                if final:
                    time.sleep(POLL)
            except Unavailable as error:
                trouble = f"{error} "
                if isinstance(error, QuotaSpent):
                    break
                time.sleep(POLL)
        raise Unavailable(
            f"{trouble}The chain did not confirm the move. Look at the game before you send it again."
        )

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


def _explained(error: RpcError) -> Exception:
    if "insufficient funds" in str(error).lower():
        return Refusal(
            "This key has too little gas money. `parlour account show` gives the address to send it to."
        )
    return error
