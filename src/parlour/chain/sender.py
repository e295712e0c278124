"""Getting one key's transactions into the chain: each of them once."""

import random
import threading
import time
from typing import NamedTuple

from parlour.chain import abi, transactions
from parlour.chain.keys import Key
from parlour.chain.rpc import Rpc, RpcError
from parlour.chain.transactions import GAS_CAP, Fees, Transaction
from parlour.core.errors import Unavailable
from parlour.core.types import Address, Json, checksum

PATIENCE = 60.0


class Receipt(NamedTuple):
    hash: str
    block: int
    gas: int
    logs: list[Json]
    created: Address | None


class Sender:
    def __init__(self, rpc: Rpc, chain_id: int, key: Key) -> None:
        self._rpc = rpc
        self._chain_id = chain_id
        self._key = key
        self._lock = threading.Lock()

    def send(self, to: Address | None, data: bytes) -> Receipt:
        """Returns once the transaction is in a block. Raises the contract's `Refusal`."""
        with self._lock:
            # The margin covers a move that grows dearer before it lands, as a shot that becomes a kill.
            gas = min(self._estimate(to, data) * 5 // 4 + 100_000, GAS_CAP)
            deadline = time.monotonic() + PATIENCE
            receipt = None
            while receipt is None:
                receipt = self._land(self._sign(to, data, gas), deadline)
        if receipt["status"] != "0x1":
            self._estimate(to, data)  # Somebody moved first. Asking again gives the reason.
            raise abi.refusal(None)
        created = receipt.get("contractAddress")
        return Receipt(
            hash=receipt["transactionHash"],
            block=int(receipt["blockNumber"], 16),
            gas=int(receipt["gasUsed"], 16),
            logs=receipt["logs"],
            created=checksum(created) if created else None,
        )

    def _estimate(self, to: Address | None, data: bytes) -> int:
        call = {"from": self._key.address, "data": "0x" + data.hex()} | ({"to": to} if to else {})
        try:
            return int(self._rpc.request("eth_estimateGas", call), 16)
        except RpcError as error:
            if "revert" in str(error).lower():
                raise abi.refusal(error.data) from None
            raise

    def _sign(self, to: Address | None, data: bytes, gas: int) -> Transaction:
        # Two processes that send the same call with one key must not make the same transaction.
        gas -= random.SystemRandom().randrange(4096)
        return transactions.sign(
            self._key, chain_id=self._chain_id, nonce=self._nonce(), gas=gas, to=to, data=data, fees=Fees()
        )

    def _nonce(self) -> int:
        return int(self._rpc.request("eth_getTransactionCount", self._key.address, "latest"), 16)

    def _land(self, transaction: Transaction, deadline: float) -> Json | None:
        """Sends the same bytes until they are mined. `None` means that another took their nonce."""
        while time.monotonic() < deadline:
            try:
                taken = self._offer(transaction)
                receipt: Json | None = self._rpc.request("eth_getTransactionReceipt", transaction.hash)
                if receipt or taken:
                    return receipt
            except Unavailable:
                pass
            time.sleep(0.5)
        raise Unavailable("The chain did not confirm the move. Look at the game before you send it again.")

    def _offer(self, transaction: Transaction) -> bool:
        try:
            self._rpc.request("eth_sendRawTransaction", "0x" + transaction.raw.hex())
        except RpcError as error:
            if "nonce too low" in str(error):
                return True
            raise
        return False
