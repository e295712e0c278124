"""Where one set of Parlour's contracts lives, and putting it there."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Self

from parlour.chain.abi import Artifact
from parlour.chain.keys import Key
from parlour.chain.rpc import Rpc
from parlour.chain.sender import Sender
from parlour.chain.transactions import created_address
from parlour.core.errors import BadInput
from parlour.core.moves import from_args
from parlour.core.types import Address, Json

FORMAT = 1


@dataclass(frozen=True)
class Deployment:
    chain_id: int
    contracts: dict[str, Address]
    """By name. `Token` and `Beacon` are shared, and the rest belong to games."""
    chip: int
    """Units of the token in one chip."""
    play_token: bool
    first_block: int

    @property
    def id(self) -> str:
        """Names the deployment in what players sign, and in what their browsers keep."""
        return f"{self.chain_id}:{self.contracts['Beacon'].lower()}"

    def as_json(self) -> Json:
        return (
            {"format": FORMAT} | asdict(self) | {"chip": str(self.chip)}
        )  # JavaScript rounds large numbers.

    @classmethod
    def from_json(cls, data: Json) -> Self:
        if data.get("format") != FORMAT:
            raise BadInput(f"This Parlour reads deployments of format {FORMAT}, not {data.get('format')!r}.")
        return from_args(cls, data, chip=int(data["chip"]))


def deploy(
    rpc: Rpc, chain_id: int, key: Key, plan: Mapping[str, Artifact], values: Json, first_nonce: int = 0
) -> dict[str, Address]:
    """Deploys the plan in order, and skips what an earlier run that was cut off got done.

    A constructor's parameter takes the entry of `values` with its name, or else the address of the
    contract with its name. Addresses follow from nonces, so two contracts can name each other.
    """
    addresses = {name: created_address(key.address, first_nonce + n) for n, name in enumerate(plan)}
    known = {name.lower(): address for name, address in addresses.items()} | values
    sender = Sender(rpc, chain_id, key)
    for name, artifact in plan.items():
        if rpc.request("eth_getCode", addresses[name], "latest") == "0x":
            sender.send(None, artifact.creation(known))
    return addresses
