"""A data folder's chain, running."""

from collections.abc import Callable, Iterable
from typing import Any

from parlour.chain.curve import Point
from parlour.embedded.beacon import HostBeacon
from parlour.embedded.folder import Folder
from parlour.embedded.founding import deploy_with_play_chips
from parlour.embedded.gateway import Gateway
from parlour.embedded.node import Node
from parlour.storage import Damaged


class EmbeddedChain:
    def __init__(self, folder: Folder, contracts: Iterable[str]) -> None:
        if folder.deployment and not (folder.journal.exists() and folder.journal.stat().st_size):
            raise Damaged(folder.journal, "it is missing or empty")
        self.rpc = self.node = Node(folder.genesis, folder.journal)
        try:
            self._beacon = HostBeacon(folder.secret("beacon"), folder.genesis.time, self.node)
            self.deployment = folder.deployment or deploy_with_play_chips(
                self.node,
                folder.key("deployer"),
                contracts,
                beacon="Beacon",
                values=self._beacon.constructor_values(),
            )
            if not folder.deployment:
                folder.keep(self.deployment)
        except BaseException:
            self.node.close()
            raise
        self.keeper_key = folder.key("keeper")
        self._gateway = Gateway(self.node, self.deployment.contracts.values())

    @property
    def failure(self) -> Exception | None:
        return self.node.sequencer.failure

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
