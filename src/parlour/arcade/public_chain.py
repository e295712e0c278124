"""An arcade's view of a chain that others run."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from parlour.admission import limits
from parlour.admission.meter import Lanes, Meter
from parlour.chain import drand, forwarder, rpc_server
from parlour.chain.abi import artifact
from parlour.chain.clock import BlockClock
from parlour.chain.curve import Point
from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.chain.provider import Provider
from parlour.chain.rpc import TurnedAway
from parlour.chain.transactions import Transaction

# Each with the most parameters that it may have, which leaves no room for overrides.
_PASSED_ON = dict.fromkeys("eth_chainId eth_blockNumber eth_gasPrice eth_maxPriorityFeePerGas".split(), 0)
_PASSED_ON |= dict.fromkeys(
    "eth_getLogs eth_getTransactionReceipt eth_getBlockReceipts eth_sendRawTransaction".split(), 1
)
_PASSED_ON |= dict.fromkeys(
    "eth_call eth_estimateGas eth_getBalance eth_getTransactionCount eth_getBlockByHash eth_getBlockByNumber".split(),
    2,
)


class PublicChain:
    """A chain behind an RPC provider. Browsers reach that through this, so that they never see its URL."""

    failure: Exception | None = None

    def __init__(
        self, url: str, deployment: Deployment, keeper_key: Key | None, relays: Sequence[str] = ()
    ) -> None:
        self.rpc = Provider(url)
        deployment.require_chain(self.rpc)
        self.deployment = deployment
        self.keeper_key = keeper_key
        self._relays = drand.Relays(deployment.drand, relays)
        self._clock = BlockClock(self.rpc)
        self._requests_by_address = Meter(limits.PROVIDER_CALLS_BY_ADDRESS)
        self._lanes = Lanes(each=limits.PROVIDER_CALLS_AT_ONCE)
        self._callers = ThreadPoolExecutor(64)
        self._on_a_move: Callable[[], None] = lambda: None

    @property
    def trouble(self) -> str | None:
        return self.rpc.trouble

    @property
    def beacon_trouble(self) -> str | None:
        return self._relays.trouble

    def clock(self) -> float:
        return self._clock.now()

    def block_to_show(self, asked: int) -> int:
        return asked

    def on_block(self, callback: Callable[[], None]) -> None:
        """Calls back when a visitor sends a move or waits for one, which is the only sign of a block to come."""
        self._on_a_move = callback

    def signature(self, round: int, *, wanted: bool) -> Point | None:
        return self._relays.signature(round)

    async def answer(
        self, body: bytes, client: str, admit: rpc_server.Admit = lambda method, transaction: None
    ) -> Any:
        return await rpc_server.serve(body, partial(self._pass_on, client, admit))

    def audit(self) -> None:
        """Does nothing, since others keep this chain."""

    def close(self) -> None:
        self._callers.shutdown(wait=False, cancel_futures=True)

    async def _pass_on(self, client: str, admit: rpc_server.Admit, method: str, params: list[Any]) -> Any:
        rpc_server.require_allowance(self._requests_by_address.take(client), "requests from this address")
        if len(params) > _PASSED_ON.get(method, -1):
            raise rpc_server.no_such_method(method)
        if method == "eth_sendRawTransaction" and params:
            sent = _unwrapped(rpc_server.parse_transaction(params[0]))
            admit(method, sent)
            if sent.to and sent.data and sent.to not in self.deployment.addresses:
                raise TurnedAway(
                    "A transaction must call one of the arcade's contracts, create one, or return gas money."
                )
        else:
            admit(method, None)
        if method in ("eth_sendRawTransaction", "eth_getTransactionReceipt"):
            self._on_a_move()
        async with self._lanes.of(client):
            return await asyncio.wrap_future(self._callers.submit(self.rpc.request, method, *params))


def _unwrapped(sent: Transaction) -> Transaction:
    """The move or the creation that a transaction to the forwarder carries. Any other is returned as it is."""
    if sent.to != forwarder.ADDRESS:
        return sent
    function, args = artifact("Forwarder").decode_call(sent.data) or ("", {})
    if function == "play":
        return _unwrapped(replace(sent, to=args["move"]["to"], data=args["move"]["data"]))
    return replace(sent, to=None, data=args["code"]) if function == "create" else sent
