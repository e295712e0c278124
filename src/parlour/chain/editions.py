"""Planning the editions that a deployment lacks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from parlour.chain import retries
from parlour.chain.abi import artifact
from parlour.chain.deployment import Contracts, Deployment, Edition
from parlour.chain.rpc import Rpc, RpcError
from parlour.chain.transactions import created_address
from parlour.core.errors import Unavailable
from parlour.core.game.game import Game
from parlour.core.moves import Call
from parlour.core.types import Address, keccak

GAP = 1000
"""An old contract can still create rooms, so a new edition's ids start at least this far above its last."""


def code_hash(game: Game[Any]) -> str:
    code = [artifact(name, game.contract.package).runtime for name in game.contract.names]
    return keccak(b"".join(code)).hex()


def require_no_newer_edition(deployment: Deployment, game: Game[Any]) -> None:
    for edition in deployment.editions_of(game.name):
        if edition.number > game.contract.edition:
            raise Unavailable(
                f"This deployment has edition {edition.number} of {game.title}, and the installed package "
                f"knows only edition {game.contract.edition}. Upgrade the package."
            )


def is_lacking(deployment: Deployment, game: Game[Any]) -> bool:
    """Whether the installed edition has yet to be deployed. Its code is compared too, for one who is writing a game."""
    require_no_newer_edition(deployment, game)
    editions = deployment.editions_of(game.name)
    if not editions:
        return True
    return (editions[-1].number, editions[-1].code_hash) != (game.contract.edition, code_hash(game))


def next_id(rpc: Rpc, game: Game[Any], edition: Edition) -> int:
    to, data = Contracts.of(game, edition).encode(Call(game.contract.names[0], "next_id"))
    call = {"to": to, "data": "0x" + data.hex()}
    return int(retries.retry(lambda: rpc.request("eth_call", call, "latest"), on=RpcError), 16)


def first_free_id(rpc: Rpc, deployment: Deployment, game: Game[Any]) -> int:
    if not deployment.editions_of(game.name):
        return 1
    last_id = next_id(rpc, game, deployment.newest_edition(game.name)) - 1
    return (last_id // GAP + 2) * GAP + 1


def addresses(deployer: Address, first_nonce: int, names: Iterable[str]) -> dict[str, Address]:
    """Where an edition's contracts will be. That follows from nonces, so two contracts can name each other."""
    return {name: created_address(deployer, first_nonce + n) for n, name in enumerate(names)}


def planned(
    game: Game[Any], *, first_id: int, deployer: Address, first_nonce: int, first_block: int
) -> Edition:
    return Edition(
        game=game.name,
        number=game.contract.edition,
        first_id=first_id,
        contracts=addresses(deployer, first_nonce, game.contract.names),
        code_hash=code_hash(game),
        first_block=first_block,
        first_nonce=first_nonce,
    )


def with_edition(deployment: Deployment, game: Game[Any], edition: Edition) -> Deployment:
    """The deployment with one more edition. The names under `contracts` never move, since programs rely on them."""
    contracts = deployment.contracts
    if game.contract.package.startswith("parlour.") and not deployment.editions_of(game.name):
        contracts = contracts | edition.contracts
    return replace(deployment, contracts=contracts, editions=(*deployment.editions, edition))
