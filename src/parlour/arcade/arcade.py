"""An arcade's parts, started and stopped in order."""

import asyncio
import time
from contextlib import ExitStack
from functools import partial
from typing import Any

from parlour.arcade import log_cache, record_store
from parlour.arcade.entry import Entry
from parlour.arcade.house import HouseBots, Troupe
from parlour.arcade.index import Index
from parlour.arcade.keeper import HESITATION, Keeper
from parlour.arcade.news import News, Webhook
from parlour.arcade.public_chain import PublicChain
from parlour.arcade.record_store import RecordStore
from parlour.arcade.worker import Worker
from parlour.core.fields import load
from parlour.core.game import Game, House
from parlour.core.types import Seconds
from parlour.embedded.chain import EmbeddedChain
from parlour.embedded.folder import Folder
from parlour.games import catalogue
from parlour.sdk.account import Account
from parlour.sdk.connection import Connection
from parlour.storage import refuse_if_newer

INDEX_PATIENCE = 10.0


class Arcade:
    def __init__(self, folder: Folder, *, bots: bool = True, chain: PublicChain | None = None) -> None:
        """Without a `chain`, it runs the folder's own. House bots play only there, where chips are free."""
        for path, version in ((folder.records, record_store.FORMAT), (folder.index, log_cache.FORMAT)):
            refuse_if_newer(path, version)  # Before the chain starts, and writes to its journal.
        self.bots = bots and chain is None
        self.troupe = Troupe(folder.key)
        with ExitStack() as stack:
            contracts = [name for game in catalogue().values() for name in game.contracts]
            self.chain = chain or EmbeddedChain(folder, contracts)
            stack.callback(self.chain.close)
            self.deployment = self.chain.deployment
            folder.serve(self.deployment)
            # A folder keeps its one deployment for life, so it may not have a later release's games.
            self.games = {
                name: game
                for name, game in catalogue().items()
                if game.contracts[0] in self.deployment.contracts
            }
            self.house_settings = {
                name: {} if chain else game.house_settings(self.troupe.address)
                for name, game in self.games.items()
            }
            self.index = Index(folder.index, self.chain.rpc, self.deployment, self.games)
            stack.callback(self.index.close)
            self.records = RecordStore(folder.records, self.deployment.id, self.index, self.troupe.includes)
            stack.callback(self.records.close)
            self.connection = Connection(
                rpc=self.chain.rpc,
                deployment=self.deployment,
                now=self.now,
                rooms=self.index,
                records=self.records,
                signature=partial(self.chain.signature, wanted=True),
            )
            self._start_workers(stack)
            self._stack = stack.pop_all()

    def close(self) -> None:
        self._stack.close()

    def send_news(self, webhook: Webhook, link: str) -> None:
        news = News(webhook, link, self.records.names, since=self.now())
        self.index.listeners.append(news.hear)
        self._stack.callback(Worker("news", news.work, interval=0.5).stop)

    async def indexed(self, block: int) -> None:
        """Gives the index a while to reach a block. On an embedded chain, it waits for each acknowledged move."""
        block, pause = (self.chain.acknowledged_block, 0.003) if self.deployment.embedded else (block, 0.1)
        deadline = time.monotonic() + INDEX_PATIENCE
        while self.index.block < block and time.monotonic() < deadline:
            self._follower.wake()
            await asyncio.sleep(pause)

    def now(self) -> Seconds:
        return int(self.chain.clock())

    def house(self, entry: Entry) -> House:
        return House(self.troupe.address, self.troupe.includes, partial(self.records.find, entry.topic))

    def _start_workers(self, stack: ExitStack) -> None:
        self._follower = Worker("index", self.index.catch_up, interval=1.0)
        stack.callback(self._follower.stop)
        self.chain.on_block(self._follower.wake)
        if self.chain.keeper_key:
            account, embedded = Account(self.connection, self.chain.keeper_key), self.deployment.embedded
            for game in self.games.values() if embedded else ():
                self._open_first_room(game, account)
            self.index.catch_up()
            keeper = Keeper(account, self.index, self.house, hesitation=0 if embedded else HESITATION)
            stack.callback(Worker("keeper", keeper.work, interval=0.25).stop)
        if self.bots:
            house = HouseBots(self.connection, self.index, self.troupe, self.house)
            stack.callback(Worker("house", house.work, interval=0.25).stop)

    def _open_first_room(self, game: Game[Any], keeper: Account) -> None:
        if game.first_room is not None and f"{game.name}/1" not in self.index.entries:
            if keeper.player not in self.records.names:
                keeper.rename("The house")
            game.client().create(keeper, load(game.settings, game.first_room))
