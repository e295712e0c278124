"""What strangers may ask of the embedded chain, and how much of it."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from parlour.admission import limits
from parlour.admission.meter import Lanes, Meter
from parlour.chain import transactions
from parlour.chain.rpc import RpcError, TurnedAway
from parlour.chain.rpc_server import Admit, over_the_limit, parse_transaction, require_allowance, serve
from parlour.chain.transactions import GAS_CAP, Transaction
from parlour.core.types import Address, Json
from parlour.embedded import tips
from parlour.embedded.node import Node

CREATION_GAS_CAP = 3_000_000
"""Also for a call to any code but the arcade's, since that can do nothing but burn time."""
QUEUED = 5
"""EIP-7966's code for a transaction that a node holds, and cannot run yet."""
_QUICK = {"eth_chainId", "eth_blockNumber", "eth_getTransactionCount"}


class Gateway:
    def __init__(self, node: Node, contracts: Collection[Address], *, allows_contracts: bool = False) -> None:
        """With `allows_contracts`, anyone's code is treated as the arcade's own is."""
        self._allows_contracts = allows_contracts
        self._node = node
        self._contracts = frozenset(contracts)
        self._sends_by_key = Meter(limits.TRANSACTIONS_BY_KEY)
        self._gas_by_key = Meter(limits.GAS_BY_KEY)
        self._requests_by_address = Meter(limits.CALLS_BY_ADDRESS)
        self._gas_by_address = Meter(limits.GAS_BY_ADDRESS)
        self._creation_gas_by_address = Meter(limits.CREATION_GAS_BY_ADDRESS)
        self._seconds_by_address = Meter(limits.NODE_SECONDS_BY_ADDRESS)
        self._lanes = Lanes(each=1)
        self._faucet = asyncio.Lock()

    async def handle(self, body: bytes, client: str, admit: Admit = lambda method, transaction: None) -> Any:
        return await serve(body, partial(self._answer, client, admit))

    async def _answer(self, client: str, admit: Admit, method: str, params: list[Any]) -> Any:
        require_allowance(self._requests_by_address.take(client), "requests from this address")
        if method in ("eth_sendRawTransaction", "eth_sendRawTransactionSync") and params:
            transaction = parse_transaction(params[0])
            admit(method, transaction)
            receipt = await self._send_with_any_tip(transaction, client)
            if method == "eth_sendRawTransaction":
                return transaction.hash
            if receipt is None:
                raise RpcError("The transaction is waiting for an earlier nonce.", QUEUED, transaction.hash)
            return receipt
        admit(method, None)
        if method in _QUICK:
            return self._node.request(method, *params)
        if method in ("eth_call", "eth_estimateGas") and params and isinstance(params[0], dict):
            params = [self._capped(params[0]), *params[1:]]
        return await self._read(method, params, client)

    def _capped(self, call: Json) -> Json:
        if self._allows_contracts or str(call.get("to")).lower() in map(str.lower, self._contracts):
            return call
        with suppress(TypeError, ValueError):  # The node says what is wrong with it.
            return call | {"gas": hex(min(int(call.get("gas") or hex(GAS_CAP), 16), CREATION_GAS_CAP))}
        return call

    async def _read(self, method: str, params: list[Any], client: str) -> Any:
        async with self._lanes.of(client):
            require_allowance(self._seconds_by_address.allows(client), "work for this address")
            return await asyncio.to_thread(self._timed, method, params, client)

    def _timed(self, method: str, params: list[Any], client: str) -> Any:
        """Charges the time that this call kept the node busy, and not what it waited for others."""
        before = self._node.busy_for_this_thread()
        try:
            return self._node.request(method, *params)
        finally:
            # Ordinary calls take a few milliseconds, and the count of requests limits those.
            self._seconds_by_address.charge(
                client, max(0.0, self._node.busy_for_this_thread() - before - 0.03)
            )

    async def _send_with_any_tip(self, transaction: Transaction, client: str) -> Json | None:
        try:
            return await self._send(transaction, client)
        except RpcError as error:
            coin = tips.needed_by(transaction)
            if not coin or "insufficient funds" not in str(error).lower():
                raise
        async with self._faucet:
            gift = transactions.sign(
                tips.FAUCET,
                chain_id=self._node.chain_id,
                nonce=self._node.journal.nonce(tips.FAUCET.address),
                gas=30_000,
                to=transaction.sender,
                data=tips.MARK,
                fees=transactions.Fees(),
                value=coin,
            )
            await asyncio.wrap_future(self._node.sequencer.submit(gift))
        return await self._send(transaction, client)

    async def _send(self, transaction: Transaction, client: str) -> Json | None:
        """Returns a transaction's receipt once it is journalled, or `None` if it must wait for an earlier nonce."""
        self._admit(transaction)
        meters = [(self._gas_by_key, transaction.sender), (self._gas_by_address, client)]
        if transaction.to is None and not self._allows_contracts:
            meters.append((self._creation_gas_by_address, client))
        if not self._sends_by_key.take(transaction.sender):
            raise TurnedAway(over_the_limit("transactions from this key"), -32005)
        if not all(meter.allows(who) for meter, who in meters):
            raise TurnedAway(over_the_limit("gas burnt"), -32005)
        mined = self._node.sequencer.submit(transaction)
        for meter, who in meters:
            meter.charge(who, transaction.gas)
        if self._node.sequencer.has_gap(transaction):
            return None
        receipt = await asyncio.wrap_future(mined)
        for meter, who in meters:
            meter.charge(who, int(receipt["gasUsed"], 16) - transaction.gas)
        return receipt

    def _admit(self, transaction: Transaction) -> None:
        if transaction.sender == tips.FAUCET.address:
            raise TurnedAway("That key is the chain's own.")
        if transaction.chain_id != self._node.chain_id:
            raise TurnedAway(f"A transaction must carry this chain's id, {self._node.chain_id}.")
        if transaction.to and transaction.to not in self._contracts and not self._allows_contracts:
            raise TurnedAway(
                "A transaction must call one of the arcade's contracts, or create one. "
                "The host can allow others, with `parlour up --allow-contracts`."
            )
        cap = GAS_CAP if transaction.to or self._allows_contracts else CREATION_GAS_CAP
        if transaction.gas > cap:
            raise TurnedAway(f"The gas limit of such a transaction is at most {cap:,}.")
