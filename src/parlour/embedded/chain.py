"""A data folder's chain, running."""

from collections.abc import Callable, Iterable
from typing import Any

from parlour.chain import editions
from parlour.chain.curve import Point
from parlour.chain.keys import Key
from parlour.chain.rpc_server import Admit
from parlour.core.errors import BadInput, ParlourError
from parlour.core.game.game import Game
from parlour.embedded.audit import Audit
from parlour.embedded.beacon import HostBeacon
from parlour.embedded.deploying import deploy_edition, deploy_token_and_beacon
from parlour.embedded.folder import Folder
from parlour.embedded.gateway import Gateway
from parlour.embedded.node import Node
from parlour.storage.database import format_of
from parlour.storage.failures import Damaged


class EmbeddedChain:
    trouble: str | None = None
    beacon_trouble: str | None = None

    def __init__(self, folder: Folder, games: Iterable[Game[Any]], *, allows_contracts: bool = False) -> None:
        """Starts the chain, and deploys whatever edition of the games it lacks."""
        if folder.deployment and not folder.deployment.embedded:
            raise BadInput(
                f"{folder.path} serves a public chain. Give its --rpc and --deployment, or other --data."
            )
        if folder.deployment and not (folder.journal.exists() and folder.journal.stat().st_size):
            raise Damaged(folder.journal, "it is missing or empty")
        if folder.deployment and not format_of(folder.journal):
            raise Damaged(folder.journal, "it holds no chain, or has lost its -wal file")
        self.rpc = self.node = Node(folder.genesis, folder.journal)
        self.not_deployed: dict[str, str] = {}
        """By game, why its installed edition could not be added."""
        try:
            self._beacon = HostBeacon(folder.secret("beacon"), folder.genesis.time, self.node)
            self.deployment = folder.deployment or deploy_token_and_beacon(
                self.node, folder.key("deployer"), self._beacon.constructor_values()
            )
            for game in games:
                self._add_edition_if_lacking(game, folder)
            if self.deployment != folder.deployment:
                folder.keep(self.deployment)
        except BaseException:
            self.node.close()
            raise
        self.keeper_key: Key | None = folder.key("keeper")
        self._audit = Audit(self.node, folder.genesis, folder.path)
        self._gateway = Gateway(self.node, self.deployment.addresses, allows_contracts=allows_contracts)

    @property
    def failure(self) -> Exception | None:
        return self.node.sequencer.failure

    def block_to_show(self, asked: int) -> int:
        """The latest block, so that every reader sees each move that has been acknowledged."""
        return self.node.journal.head.number

    def clock(self) -> float:
        return self.node.clock.now()

    def on_block(self, callback: Callable[[], None]) -> None:
        self.node.sequencer.on_block = callback

    def signature(self, round: int, *, wanted: bool) -> Point | None:
        """A round's signature. Only one that a game is waiting for is worth a block of its own."""
        return self._beacon.publish(round) if wanted else self._beacon.published(round)

    async def answer(self, body: bytes, client: str, admit: Admit) -> Any:
        return await self._gateway.handle(body, client, admit)

    def audit(self) -> None:
        self._audit.check_if_due()

    def close(self) -> None:
        self.node.close()

    def _add_edition_if_lacking(self, game: Game[Any], folder: Folder) -> None:
        try:
            if editions.is_lacking(self.deployment, game):
                first_id = editions.first_free_id(self.node, self.deployment, game)
                self.deployment = deploy_edition(self.node, self.deployment, game, folder.key, first_id)
        except ParlourError as error:
            if self.failure:  # The chain's trouble, and not this game's.
                raise
            self.not_deployed[game.name] = f"The game {game.name} could not be deployed: {error}"
