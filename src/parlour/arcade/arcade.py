"""An arcade's parts, started and stopped in order."""

import asyncio
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

from parlour import games as installed
from parlour.arcade import record_store
from parlour.arcade.house import BotKeys, HouseBots
from parlour.arcade.index import store
from parlour.arcade.index.index import Index
from parlour.arcade.keeper import Keeper
from parlour.arcade.news import News, Webhook
from parlour.arcade.record_store import RecordStore
from parlour.arcade.worker import Worker
from parlour.chain import editions, lag
from parlour.chain.interface import Chain
from parlour.core.errors import Unavailable
from parlour.core.fields import load
from parlour.core.game.game import Game
from parlour.core.game.parts import House
from parlour.core.room import RoomId
from parlour.core.types import ADDRESS, Seconds
from parlour.embedded.chain import EmbeddedChain
from parlour.embedded.folder import Folder
from parlour.sdk.account import Account
from parlour.sdk.client import client_class
from parlour.sdk.connection import Connection
from parlour.storage import refuse_if_newer


class Arcade:
    def __init__(
        self,
        folder: Folder,
        *,
        bots: bool = True,
        bot_seed: int | None = None,
        chain: Chain | None = None,
        games: Mapping[str, Game[Any]] | None = None,
    ) -> None:
        """Without a `chain`, it runs the folder's own. Without `games`, it serves those that are installed."""
        # Before the chain starts, and writes to its journal.
        refuse_if_newer(folder.records, len(record_store.MIGRATIONS))
        refuse_if_newer(folder.index, len(store.MIGRATIONS))
        self.left_out = installed.failures() if games is None else {}
        """By game, why it is not served."""
        games = installed.catalogue() if games is None else games
        with ExitStack() as stack:
            if chain is None:
                chain = EmbeddedChain(folder, games.values())
                self.left_out |= chain.not_deployed
            self.chain = chain
            stack.callback(chain.close)
            self.deployment = chain.deployment
            folder.serve(self.deployment)
            self.games = self._servable(games)
            has_house = self.deployment.policy.has_house
            self.bots = bots and has_house
            self.bot_keys = BotKeys(folder.key)
            self.house_settings = {
                name: game.bots.default_settings(self.bot_keys.address) if has_house else {}
                for name, game in self.games.items()
            }
            self.index = Index(folder.index, chain.rpc, self.deployment, self.games, self.now)
            stack.callback(self.index.close)
            self.records = RecordStore(
                folder.records, self.deployment.id, self.index, self.games, self.bot_keys.includes
            )
            stack.callback(self.records.close)
            self.connection = Connection(
                rpc=chain.rpc,
                deployment=self.deployment,
                now=self.now,
                rooms=self.index,
                records=self.records,
                signature=partial(chain.signature, wanted=True),
            )
            self._start_workers(stack, bot_seed)
            self._stack = stack.pop_all()

    def close(self) -> None:
        self._stack.close()

    def send_news(self, webhook: Webhook, link: str) -> None:
        news = News(webhook, link, self.games, self.records.names, since=self.now())
        self.index.on_note.append(news.hear)
        self._stack.callback(Worker("news", news.work, interval=0.5).stop)

    async def indexed(self, block: int) -> None:
        """Gives the index a while to reach what a reader who knows of that block should see."""
        block = self.chain.block_to_show(block)
        for pause in lag.pauses(lag.CATCH_UP, first=0.1 if self.deployment.policy.node_may_lag else 0.002):
            if self.index.block >= block:
                return
            self._follower.wake()
            await asyncio.sleep(pause)

    def now(self) -> Seconds:
        return int(self.chain.clock())

    def bots_excuse(self, room_id: RoomId) -> str | None:
        return self.house_bots.excuses.get(room_id) if self.bots else None

    def house(self, room_id: RoomId) -> House:
        return House(self.bot_keys.address, self.bot_keys.includes, partial(self.records.find, str(room_id)))

    def _servable(self, games: Mapping[str, Game[Any]]) -> dict[str, Game[Any]]:
        """Notes in `left_out` why each other game is not."""
        servable = {}
        for name, game in games.items():
            try:
                self.deployment.newest_edition(name)
                editions.require_no_newer_edition(self.deployment, game)
            except Unavailable as error:
                self.left_out.setdefault(name, str(error))
            if name not in self.left_out:
                servable[name] = game
        for edition in self.deployment.editions:
            if edition.game not in servable:
                missing = f"The game {edition.game} is not installed. Its rooms are back as soon as it is."
                self.left_out.setdefault(edition.game, missing)
        return servable

    def _start_workers(self, stack: ExitStack, bot_seed: int | None) -> None:
        self._follower = Worker("index", self.index.catch_up, interval=1.0)
        stack.callback(self._follower.stop)
        self.chain.on_block(self._follower.wake)
        stack.callback(Worker("index's clock", self.index.pass_time, interval=0.1).stop)
        if self.chain.keeper_key:
            account = Account(self.connection, self.chain.keeper_key)
            if self.deployment.policy.has_house:
                self._open_first_rooms(account)
            stack.callback(Worker("keeper", Keeper(account, self.index, self.house).work, interval=0.25).stop)
        if self.bots:
            self.house_bots = HouseBots(self.connection, self.index, self.bot_keys, self.house, bot_seed)
            self.house_bots.name(ADDRESS.findall(str(self.house_settings)))
            stack.callback(Worker("house", self.house_bots.work, interval=0.25).stop)

    def _open_first_rooms(self, keeper: Account) -> None:
        with_rooms = {room_id.game for room_id in self.index.room_ids()}
        for game in self.games.values():
            if game.bots.first_room is not None and game.name not in with_rooms:
                if keeper.player not in self.records.names:
                    keeper.rename("The house")
                client_class(game).create(keeper, load(game.rules.settings, game.bots.first_room))
        self.index.catch_up()
