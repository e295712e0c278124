"""One deployment, and what a client needs around it."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parlour.chain import abi, drand
from parlour.chain.clock import BlockClock
from parlour.chain.curve import Point
from parlour.chain.deployment import Deployment
from parlour.chain.provider import Provider
from parlour.chain.rpc import HttpRpc, Rpc, RpcError
from parlour.core.errors import BadInput
from parlour.core.moves import Call
from parlour.core.names import folded
from parlour.core.records import ARCADE, LooseRecords, Records
from parlour.core.types import ADDRESS, Address, Json, Seconds, checksum
from parlour.sdk.api import Api
from parlour.sdk.folding import ChainRooms, Rooms

LAG_TRIES = 20
DOUBTS = 5


@dataclass(kw_only=True)
class Connection:
    rpc: Rpc
    deployment: Deployment
    now: Callable[[], Seconds]
    """The chain's time, which is not the device's."""
    rooms: Rooms
    records: Records
    signature: Callable[[int], Point | None]
    """The beacon's signature for a round, once it is out."""
    house_settings: dict[str, Json] = field(default_factory=dict)
    """By game, the settings whose default is some of the arcade's bots."""
    seeds: dict[Address, Callable[[], bytes]] = field(default_factory=dict)
    """The seed of each player whose account was opened on this connection."""
    last_block: int = 0
    """Of the latest transaction that was sent from here."""
    doubts: int = 0
    """How often the rules' refusal is tried again, since a node that lags shows a room as it was."""

    def read(self, call: Call) -> Any:
        """Runs a call without sending it, on a state that holds every move that was sent from here."""
        to, data = self.encode(call)
        tries_left = 0 if self.deployment.embedded else LAG_TRIES
        while True:
            try:
                reply = self.rpc.request(
                    "eth_call", {"to": to, "data": "0x" + data.hex()}, self._newest_block()
                )
                return abi.artifact(call.contract).decode(call.function, reply)
            except RpcError as error:
                if error.is_revert:
                    raise abi.refusal(error.data) from None
                if not tries_left:
                    raise
            tries_left -= 1
            time.sleep(0.3)

    def encode(self, call: Call) -> tuple[Address, bytes]:
        return self.deployment.contracts[call.contract], abi.artifact(call.contract).encode(
            call.function, call.args
        )

    def chips(self, holder: Address) -> int:
        return int(self.read(Call("Token", "balanceOf", {"arg0": holder}))) // self.deployment.chip

    def names(self) -> dict[Address, str]:
        return {record.player: record.body for record in self.records.find(ARCADE, "name")}

    def resolve(self, who: str) -> Address:
        """The address of a player given by name or by address."""
        if ADDRESS.fullmatch(who):
            return checksum(who)
        for address, name in self.names().items():
            if folded(name) == folded(who):
                return address
        raise BadInput(f"Nobody here is called {who!r}. Give a player's name or address.")

    def _newest_block(self) -> str:
        if self.deployment.embedded:
            return "latest"
        return hex(max(self.last_block, int(self.rpc.request("eth_blockNumber"), 16)))


def open_connection(url: str, rpc: str | None = None, deployment: Path | None = None) -> Connection:
    """To an arcade or, given an RPC address and a deployment file, straight to a chain."""
    if rpc and deployment:
        return _to_chain(rpc, Deployment.read(deployment))
    if rpc or deployment:
        raise BadInput("--rpc and --deployment go together.")
    api = Api(url)
    about = api.get("arcade")
    found = Deployment.from_json(about["deployment"])
    node = (HttpRpc if found.embedded else Provider)(f"{api.url}/rpc", cookies=api.cookies)
    rooms, house = ChainRooms(node, found), about["house_settings"]
    return Connection(
        rpc=node,
        deployment=found,
        now=api.now,
        rooms=rooms,
        records=api,
        signature=api.signature,
        house_settings=house,
        doubts=0 if found.embedded else DOUBTS,
    )


def _to_chain(rpc: str, deployment: Deployment) -> Connection:
    if deployment.embedded:
        raise BadInput("An embedded chain is reached through its arcade, with --url.")
    node = Provider(rpc)
    deployment.require_chain(node)
    relay = drand.Relay(os.environ.get("PARLOUR_RELAY") or deployment.drand["relay"], deployment.drand)
    rooms, clock = ChainRooms(node, deployment), BlockClock(node)
    return Connection(
        rpc=node,
        deployment=deployment,
        now=clock.fresh,
        rooms=rooms,
        records=LooseRecords(),
        signature=relay.signature,
        doubts=DOUBTS,
    )
