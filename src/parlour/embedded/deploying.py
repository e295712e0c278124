"""Putting contracts on an embedded chain. A run that is cut off at any moment can simply be repeated."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from parlour.chain import creations, editions
from parlour.chain.abi import Artifact
from parlour.chain.creations import Creation
from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.chain.policy import EMBEDDED
from parlour.chain.sending.sender import Sender
from parlour.core.errors import Unavailable
from parlour.core.game.game import Game
from parlour.core.types import NEWEST, Json
from parlour.embedded.node import Node

CHIP = 10**18


def deploy_token_and_beacon(
    node: Node, key: Key, arguments: Json, beacon: Artifact | None = None
) -> Deployment:
    """The start of a new chain. `beacon` stands in for the real one."""
    contracts = editions.addresses(key.address, 0, ["Token", "Beacon"])
    deployment = Deployment(
        chain_id=node.chain_id, contracts=contracts, chip=CHIP, play_token=True, embedded=True
    )
    token_creation, beacon_creation = creations.shared_creations(deployment, arguments)
    if beacon:
        beacon_creation = replace(beacon_creation, artifacts=[beacon])
    _create_those_missing(node, key, [token_creation, beacon_creation])
    return deployment


def deploy_edition(
    node: Node,
    deployment: Deployment,
    game: Game[Any],
    key_for: Callable[[str], Key],
    first_id: int,
    number: int = NEWEST,
) -> Deployment:
    """Deploys a game's edition from a key of its own, so its addresses are the same however often this is begun."""
    key = key_for(f"deployer of {game.name} {game.contract.edition} {editions.code_hash(game)} {first_id}")
    edition = editions.planned(
        game, first_id=first_id, deployer=key.address, first_nonce=0, first_block=node.journal.head.number
    )
    edition = replace(edition, number=min(number, edition.number))
    _create_those_missing(node, key, creations.edition_creations(deployment, edition, game))
    if editions.next_id(node, game, edition) != first_id:
        raise Unavailable(f"{game.contract.names[0]} must take `first_id`, and count `next_id` from it.")
    return editions.with_edition(deployment, game, edition)


def _create_those_missing(node: Node, key: Key, wanted: list[Creation]) -> None:
    sender = Sender(node, node.chain_id, key, EMBEDDED)
    for creation in wanted:
        if node.journal.nonce(key.address) <= creation.nonce:
            creations.create(node, sender, creation)
