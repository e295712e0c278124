"""A data folder's chain, running."""

from collections.abc import Callable, Iterable
from typing import Any

from parlour.chain.curve import Point
from parlour.chain.deployment import Deployment, addresses, deploy
from parlour.chain.keys import Key
from parlour.chain.sender import Sender
from parlour.core.errors import BadInput
from parlour.core.types import Json
from parlour.embedded.beacon import HostBeacon
from parlour.embedded.folder import Folder
from parlour.embedded.gateway import Gateway
from parlour.embedded.node import Node
from parlour.storage import Damaged

CHIP = 10**18


def found(node: Node, key: Key, contracts: Iterable[str], values: Json, beacon: str = "Beacon") -> Deployment:
    """The first deployment on a new chain, with a play token."""
    planned = addresses(key.address, 0, ["Token", "Beacon", *contracts])
    deployment = Deployment(
        chain_id=node.chain_id, contracts=planned, chip=CHIP, play_token=True, embedded=True
    )
    list(deploy(node, Sender(node, node.chain_id, key), deployment, values, beacon))
    return deployment


class EmbeddedChain:
    def __init__(self, folder: Folder, contracts: Iterable[str]) -> None:
        if folder.deployment and not folder.deployment.embedded:
            raise BadInput(
                f"{folder.path} serves a public chain. Give its --rpc and --deployment, or other --data."
            )
        if folder.deployment and not (folder.journal.exists() and folder.journal.stat().st_size):
            raise Damaged(folder.journal, "it is missing or empty")
        self.rpc = self.node = Node(folder.genesis, folder.journal)
        try:
            self._beacon = HostBeacon(folder.secret("beacon"), folder.genesis.time, self.node)
            if not folder.deployment:
                values = self._beacon.constructor_values()
                folder.keep(found(self.node, folder.key("deployer"), contracts, values))
            assert folder.deployment
            self.deployment = folder.deployment
        except BaseException:
            self.node.close()
            raise
        self.keeper_key: Key | None = folder.key("keeper")
        self._gateway = Gateway(self.node, self.deployment.contracts.values())

    @property
    def failure(self) -> Exception | None:
        return self.node.sequencer.failure

    @property
    def acknowledged_block(self) -> int:
        return self.node.journal.head.number

    def clock(self) -> float:
        return self.node.clock.now()

    def on_block(self, callback: Callable[[], None]) -> None:
        self.node.sequencer.on_block = callback

    def signature(self, round: int, *, wanted: bool) -> Point | None:
        """Only a round that a game is waiting for is worth a block of its own."""
        return self._beacon.publish(round) if wanted else self._beacon.published(round)

    async def answer(self, body: bytes, client: str) -> Any:
        return await self._gateway.handle(body, client)

    def close(self) -> None:
        self.node.close()
