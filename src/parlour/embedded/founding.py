"""The first deployment on a new embedded chain."""

from collections.abc import Iterable

from parlour.chain.abi import artifact
from parlour.chain.deployment import Deployment, deploy
from parlour.chain.keys import Key
from parlour.core.types import Chips, Json
from parlour.embedded.node import Node

CHIP = 10**18
RATION: Chips = 10_000


def deploy_with_play_chips(
    node: Node, key: Key, contracts: Iterable[str], *, beacon: str, values: Json, ration: Chips = RATION
) -> Deployment:
    plan = {"Token": artifact("PlayToken"), "Beacon": artifact(beacon)}
    plan |= {name: artifact(name) for name in contracts}
    addresses = deploy(node, node.chain_id, key, plan, values | {"chip": CHIP, "ration": ration * CHIP})
    return Deployment(node.chain_id, addresses, CHIP, play_token=True, first_block=0)
