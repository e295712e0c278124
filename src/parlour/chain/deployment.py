"""Where an arcade's contracts live: the token, the beacon, and each edition of each game."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from parlour.chain import format_1
from parlour.chain.abi import Artifact, artifact
from parlour.chain.policy import EMBEDDED, PUBLIC, SPONSORED, SPONSORED_WITH_PLAY_CHIPS, Policy
from parlour.chain.rpc import Rpc
from parlour.core.errors import BadInput, ParlourError, Unavailable
from parlour.core.game.game import Game
from parlour.core.moves import Call, from_args
from parlour.core.types import Address, Json
from parlour.storage.json_files import read_json

FORMAT = 2


@dataclass(frozen=True, kw_only=True)
class Edition:
    """One release's contracts for one game. It holds the rooms from `first_id` up to the next edition's."""

    game: str
    number: int
    first_id: int
    contracts: dict[str, Address]
    """By name, in the order of their creation. The first holds the rooms and their chips."""
    code_hash: str = ""
    first_block: int = 0
    first_nonce: int = 0
    transactions: dict[str, str] = field(default_factory=dict)
    """What created each contract."""

    @property
    def address(self) -> Address:
        return next(iter(self.contracts.values()))


class Contracts(NamedTuple):
    """What the names in a call stand for: their addresses, and the package with their ABIs and refusals."""

    addresses: Mapping[str, Address]
    package: str = "parlour"

    @classmethod
    def of(cls, game: Game[Any], edition: Edition) -> Self:
        """An edition's contracts. An edition only adds, so the installed ABI serves for every earlier one."""
        return cls(edition.contracts, game.contract.package)

    def artifact(self, name: str) -> Artifact:
        return artifact(name, self.package)

    def encode(self, call: Call) -> tuple[Address, bytes]:
        return self.addresses[call.contract], self.artifact(call.contract).encode(call.function, call.args)


@dataclass(frozen=True, kw_only=True)
class Deployment:
    chain_id: int
    contracts: dict[str, Address]
    """`Token`, `Beacon`, and the earliest edition here of each game that comes with Parlour."""
    editions: tuple[Edition, ...] = ()
    """Of every game, the earlier first."""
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
        """Names the deployment in what players sign, and in what their browsers keep. No upgrade changes it."""
        return f"{self.chain_id}:{self.contracts['Beacon'].lower()}"

    @property
    def policy(self) -> Policy:
        return EMBEDDED if self.embedded else PUBLIC

    def policy_with(self, sponsored: Collection[Address]) -> Policy:
        """The chain's policy when a sponsor pays for moves to those contracts."""
        return SPONSORED_WITH_PLAY_CHIPS if self.contracts["Token"] in sponsored else SPONSORED

    @property
    def addresses(self) -> set[Address]:
        return set(self.contracts.values()).union(*(each.contracts.values() for each in self.editions))

    def editions_of(self, game: str) -> list[Edition]:
        return [edition for edition in self.editions if edition.game == game]

    def newest_edition(self, game: str) -> Edition:
        """The edition in which a game's new rooms are made."""
        if editions := self.editions_of(game):
            return editions[-1]
        raise Unavailable(
            f"This deployment has no contracts for {game}. Its host installs the game's package, "
            "and then runs `parlour up` or, on a public chain, `parlour deploy`."
        )

    def edition_of_room(self, game: str, id: int) -> Edition:
        holding = [edition for edition in self.editions_of(game) if edition.first_id <= id]
        return holding[-1] if holding else self.newest_edition(game)

    def as_json(self) -> Json:
        # JavaScript rounds large numbers, so the chip is text.
        return {"format": FORMAT} | asdict(self) | {"chip": str(self.chip)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        if data.get("format") not in (1, FORMAT):
            raise BadInput(
                f"This Parlour reads deployments up to format {FORMAT}, not {data.get('format')!r}."
            )
        listed = data["editions"] if "editions" in data else format_1.editions(data)
        editions = tuple(from_args(Edition, each) for each in listed)
        return from_args(cls, data, chip=int(data["chip"]), editions=editions)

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
