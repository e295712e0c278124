"""One deployment, and what a client needs around it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from parlour.chain import abi
from parlour.chain.curve import Point
from parlour.chain.deployment import Deployment
from parlour.chain.rpc import HttpRpc, Rpc, RpcError
from parlour.core.errors import BadInput
from parlour.core.moves import Call
from parlour.core.names import folded
from parlour.core.records import ARCADE, Records
from parlour.core.types import ADDRESS, Address, Json, Seconds, checksum
from parlour.sdk.api import Api
from parlour.sdk.folding import ChainRooms, Rooms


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

    def read(self, call: Call) -> Any:
        """Runs a call without sending it."""
        to, data = self.encode(call)
        try:
            reply = self.rpc.request("eth_call", {"to": to, "data": "0x" + data.hex()}, "latest")
        except RpcError as error:
            if "revert" in str(error).lower():
                raise abi.refusal(error.data) from None
            raise
        return _artifact(call.contract).decode(call.function, reply)

    def encode(self, call: Call) -> tuple[Address, bytes]:
        return self.deployment.contracts[call.contract], _artifact(call.contract).encode(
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


def to_arcade(url: str) -> Connection:
    api = Api(url)
    about = api.get("arcade")
    deployment = Deployment.from_json(about["deployment"])
    rpc = HttpRpc(f"{api.url}/rpc")
    rooms = ChainRooms(rpc, deployment)
    return Connection(
        rpc=rpc,
        deployment=deployment,
        now=api.now,
        rooms=rooms,
        records=api,
        signature=api.signature,
        house_settings=about["house_settings"],
    )


def _artifact(contract: str) -> abi.Artifact:
    """Any token answers the ERC-20 part of the play token's interface."""
    return abi.artifact("PlayToken" if contract == "Token" else contract)
