"""Where one set of Parlour's contracts lives, and putting it there."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from parlour.chain.abi import Artifact, artifact
from parlour.chain.logs import insist
from parlour.chain.rpc import Rpc
from parlour.chain.sender import NonceTaken, Sender
from parlour.chain.transactions import created_address
from parlour.core.errors import BadInput, ParlourError, Refusal
from parlour.core.moves import from_args
from parlour.core.types import Address, Json
from parlour.storage import read_json

FORMAT = 1
RATION = 10_000
"""Chips that a play token gives each player."""


@dataclass(frozen=True, kw_only=True)
class Deployment:
    chain_id: int
    contracts: dict[str, Address]
    """By name. `Token` and `Beacon` are shared, and the rest belong to games."""
    chip: int
    """Units of the token in one chip."""
    play_token: bool
    embedded: bool
    first_block: int = 0
    first_nonce: int = 0
    # On a public chain: the beacon's drand network, its margin and a relay; and what created each contract.
    drand: Json = field(default_factory=dict)
    transactions: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """Names the deployment in what players sign, and in what their browsers keep."""
        return f"{self.chain_id}:{self.contracts['Beacon'].lower()}"

    @property
    def own_contracts(self) -> list[str]:
        """In the order of their deployment."""
        return [name for name in self.contracts if name != "Token" or self.play_token]

    def as_json(self) -> Json:
        # JavaScript rounds large numbers, so the chip is text.
        return {"format": FORMAT} | asdict(self) | {"chip": str(self.chip)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        if data.get("format") != FORMAT:
            raise BadInput(f"This Parlour reads deployments of format {FORMAT}, not {data.get('format')!r}.")
        return from_args(cls, data, chip=int(data["chip"]))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.from_json(read_json(path, FORMAT))
        except (KeyError, TypeError, ValueError):
            raise BadInput(f"{path} is not a deployment file, as `parlour deploy` writes one.") from None
        except ParlourError as error:
            raise BadInput(str(error)) from None

    def require_chain(self, rpc: Rpc) -> None:
        if (found := int(rpc.request("eth_chainId"), 16)) != self.chain_id:
            raise BadInput(
                f"The deployment is on chain {self.chain_id}, and that RPC address is of chain {found}."
            )

    def creation_code(self, name: str, values: Json, compiled: Artifact | None = None) -> bytes:
        """A constructor's parameter takes the value, or else the contract's address, that has its name."""
        known = {each.lower(): address for each, address in self.contracts.items()}
        return (compiled or artifact(name)).creation(
            known | {"chip": self.chip, "ration": RATION * self.chip} | values
        )


def addresses(deployer: Address, first_nonce: int, names: Iterable[str]) -> dict[str, Address]:
    """They follow from nonces, so two contracts can name each other."""
    return {name: created_address(deployer, first_nonce + n) for n, name in enumerate(names)}


def deploy(
    rpc: Rpc, sender: Sender, deployment: Deployment, values: Json, beacon: str = "Beacon"
) -> Iterator[tuple[str, str]]:
    """Yields each contract's name and transaction. It skips what an earlier run that was cut off got done."""
    for nonce, name in enumerate(deployment.own_contracts, deployment.first_nonce):
        if name in deployment.transactions:
            continue
        code = deployment.creation_code(name, values, artifact(beacon if name == "Beacon" else name))
        hash = None
        with suppress(NonceTaken):
            hash = sender.send(None, code, nonce=nonce).hash
        yield name, hash or _find_creation(rpc, deployment, name, code)


def _find_creation(rpc: Rpc, deployment: Deployment, name: str, code: bytes) -> str:
    head = max(int(rpc.request("eth_blockNumber"), 16) for _ in range(3))
    for number in range(deployment.first_block, head + 1):
        for sent in insist(rpc, "eth_getBlockByNumber", hex(number), True)["transactions"]:
            if sent["input"] == "0x" + code.hex() and _creates(sent, deployment.contracts[name]):
                return str(sent["hash"])
    raise Refusal(f"The key has sent something else where {name} was to go. Deploy to a new file.")


def differences(rpc: Rpc, deployment: Deployment, values: Json) -> Iterator[tuple[str, str | None]]:
    """Each contract, and what is wrong with it. Its creation is checked too, since that sets its storage."""
    for name in deployment.own_contracts:
        address, hash = deployment.contracts[name], deployment.transactions.get(name)
        if not rpc.request("eth_getCode", address, "latest").startswith("0x" + artifact(name).runtime.hex()):
            yield name, "the code there is not this release's"
            continue
        sent = hash and insist(rpc, "eth_getTransactionByHash", hash)
        genuine = (
            sent
            and sent["input"] == "0x" + deployment.creation_code(name, values).hex()
            and _creates(sent, address)
        )
        yield name, None if genuine else "it was not created with this release's code and the file's settings"


def _creates(sent: Json, address: Address) -> bool:
    return not sent.get("to") and created_address(sent["from"], int(sent["nonce"], 16)) == address
