"""An arcade's parts, started and stopped in order."""

import logging
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

from parlour import games as installed
from parlour.arcade.backups import copies, daily
from parlour.arcade.classes.school import School
from parlour.arcade.desk import health
from parlour.arcade.desk.desk import Desk
from parlour.arcade.desk.file_check import FileCheck
from parlour.arcade.doorkeeper import Doorkeeper
from parlour.arcade.follower import Follower
from parlour.arcade.house import BotKeys, HouseBots
from parlour.arcade.index import store
from parlour.arcade.index.index import Index
from parlour.arcade.index.own_rooms import OwnRooms
from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.keeper import Keeper
from parlour.arcade.league import League
from parlour.arcade.notices import outbox
from parlour.arcade.notices.post_office import PostOffice, Reach
from parlour.arcade.passphrases import Passphrases
from parlour.arcade.promises import PromiseBook
from parlour.arcade.records import file as records_file
from parlour.arcade.records.signatures import Signatures
from parlour.arcade.records.store import RecordStore
from parlour.arcade.sponsor import budget
from parlour.arcade.sponsor.sponsor import ArcadeSponsor
from parlour.arcade.sponsor.terms import Terms
from parlour.arcade.worker import Worker
from parlour.chain import editions
from parlour.chain.interface import Chain
from parlour.core.errors import BadInput, Unavailable, Unsponsored
from parlour.core.fields import later_settings_off, load
from parlour.core.game.game import Game
from parlour.core.game.parts import House
from parlour.core.room import RoomId
from parlour.core.types import ADDRESS, Address, Seconds
from parlour.core.wording import count
from parlour.embedded.chain import EmbeddedChain
from parlour.embedded.folder import Folder
from parlour.sdk.account import Account
from parlour.sdk.client import client_class
from parlour.sdk.connection import Connection
from parlour.sdk.locksmith import BackgroundLocksmith
from parlour.storage.database import refuse_if_newer

log = logging.getLogger("parlour")


class Arcade:
    def __init__(
        self,
        folder: Folder,
        *,
        bots: bool = True,
        bot_seed: int | None = None,
        chain: Chain | None = None,
        games: Mapping[str, Game[Any]] | None = None,
        real_clock: Callable[[], float] = time.time,
        allows_contracts: bool = False,
        daily_budget: int | None = None,
        backs_up: bool = True,
        reach: Reach | None = None,
    ) -> None:
        """Without a `chain`, it runs the folder's own. Without `games`, it serves those that are installed.

        With a `daily_budget`, in wei, the keeper's key pays for signed moves.
        """
        # Before the chain starts, and writes to its journal.
        refuse_if_newer(folder.records, len(records_file.MIGRATIONS))
        refuse_if_newer(folder.index, store.FORMAT)
        refuse_if_newer(folder.notices, outbox.FORMAT)
        refuse_if_newer(folder.spending, len(budget.MIGRATIONS))
        if chain:
            folder.serve(chain.deployment)
        copies.keep_a_way_back(folder)
        self.folder = folder
        self.warnings = health.Warnings()
        self._real_clock = real_clock
        self.workers: list[Worker] = []
        self.left_out = installed.failures() if games is None else {}
        """By game, why it is not served."""
        games = installed.catalogue() if games is None else games
        with ExitStack() as stack:
            if chain is None:
                chain = EmbeddedChain(folder, games.values(), allows_contracts=allows_contracts)
                self.left_out |= chain.not_deployed
            self.chain = chain
            stack.callback(chain.close)
            self.deployment = chain.deployment
            self.games = self._servable(games)
            self.bot_keys = BotKeys(folder.key)
            self.keeper_address = chain.keeper_key.address if chain.keeper_key else None
            self.index = Index(folder.index, chain.rpc, self.deployment, self.games, self.now)
            stack.callback(self.index.close)
            self.sponsor = self._start_the_sponsor(stack, daily_budget) if daily_budget else None
            self.policy = (
                self.deployment.policy_with(self.sponsor.contracts)
                if self.sponsor
                else self.deployment.policy
            )
            self.bots = bots and self.policy.has_house
            self.house_settings = {
                name: game.bots.default_settings(self.bot_keys.address) if self.policy.has_house else {}
                for name, game in self.games.items()
            }
            self.records = RecordStore(
                folder.records,
                Signatures(self.deployment, chain.rpc),
                self.index,
                self.games,
                self.now,
                self._is_of_the_house,
            )
            stack.callback(self.records.close)
            locksmith = BackgroundLocksmith()
            stack.callback(locksmith.close)
            self.connection = Connection(
                locksmith=locksmith,
                rpc=chain.rpc,
                deployment=self.deployment,
                now=self.now,
                rooms=OwnRooms(self.index, requests_are_free=self.policy.requests_are_free),
                records=self.records,
                signature=partial(chain.signature, wanted=True),
                keeper=self.keeper_address,
                house_settings=self.house_settings,
                sponsor=self.sponsor,
            )
            self.school = self._open_the_school(chain) if isinstance(chain, EmbeddedChain) else None
            self.doorkeeper = Doorkeeper(
                folder.secret("door"), self.deployment, self.games, self.index, self.records, self._is_paused
            )
            self.desk = Desk(
                self.records.orders, self.records.naming, self.records.visits, self.index.queries
            )
            self.league = League(self.index, self.bot_keys.includes, self.keeper_address)
            self.promises = PromiseBook(self.index, self.records, self.games)
            self.passphrases = Passphrases(self.records)
            self.post = PostOffice(
                folder, reach or Reach(), self.index, self.records, self.games, self.name_of_room
            )
            stack.callback(self.post.close)
            self.index.on_movers.append(self.records.visits.note)
            self._start_workers(stack, bot_seed)
            if backs_up:
                self._start(stack, Worker("daily backup", self._back_up_if_due, every=60))
            self._stack = stack.pop_all()

    def close(self) -> None:
        self._stack.close()

    @property
    def desk_secret(self) -> str:
        return self.folder.desk_secret(self.records.orders.desk_salt)

    def name_of_room(self, room_id: RoomId) -> str:
        game, title = self.games[room_id.game], self.records.of_room(str(room_id))["title"]
        return f"{title or game.title}, {game.noun} {room_id.id}"

    def introduce(self, room_id: RoomId) -> tuple[str, str] | None:
        """The title and the line that a chat shows for a link to a room."""
        row = self.index.fresh_queries().row(room_id)
        if row is None or room_id.game not in self.games:
            return None
        return self.name_of_room(room_id), f"{row['status']}. {self.games[room_id.game].pitch}"

    def health(self) -> list[health.Check]:
        trouble = self.chain.trouble
        chain = health.Check(
            "chain",
            not trouble,
            trouble or f"It is read up to block {self.index.block:,} of {self.index.head:,}.",
        )
        keeper = health.Check("keeper", False, "There is none. Start the arcade with a key.")
        bots = health.Check("bots", True, "They are off.")
        if self.keeper_address:
            troubles = [f"{room_id}: {why}" for room_id, why in list(self._keeper.troubles.items())]
            keeper = health.Check(
                "keeper", not troubles, " ".join(troubles[:3]) or "It is sending all that is due."
            )
        if self.bots:
            bots = health.Check(
                "bots", True, f"They are playing in {count(self.house_bots.rooms_in_play, 'room')}."
            )
        failing = [
            health.Check(worker.name, False, worker.trouble) for worker in self.workers if worker.trouble
        ]
        failing += self.post.health()
        if self._file_check.trouble:
            failing.append(health.Check("files", False, self._file_check.trouble))
        if self.chain.beacon_trouble:
            failing.append(health.Check("beacon", False, self.chain.beacon_trouble))
        failing += [health.Check(part, False, text) for part, text in self.warnings.items()]
        sponsor = (
            [self.sponsor.health(lambda payer: self.records.names.get(Address(payer), payer))]
            if self.sponsor
            else []
        )
        return [chain, keeper, *sponsor, bots, *health.of_the_folder(self.folder.path), *failing]

    async def indexed(self, known_block: int) -> None:
        """Gives the index a while to reach what a reader who knows of that block should see."""
        block = self.chain.block_to_show(known_block)

        def is_up_to_date() -> bool:
            lacks_a_batch = self.sponsor and self.sponsor.batches.is_undone(self.index.block)
            return self.index.block >= block and not lacks_a_batch

        await self.follower.wait_until(is_up_to_date)

    def now(self) -> Seconds:
        return int(self.chain.clock())

    def mention_of(self, player: Address) -> str:
        """The player's user id in the chat that gets the news, or an empty text."""
        return self.post.mentions.user_of(player) if self.post.mentions else ""

    def bots_excuse(self, room_id: RoomId) -> str | None:
        return self.house_bots.excuses.get(room_id) if self.bots else None

    def next_on_the_schedule(self, snapshot: Snapshot) -> int | None:
        """The real time at which the keeper will next pause a room or let it go on, if it has a schedule."""
        if not self.keeper_address:
            return None
        real_time = self._real_clock()
        asked = snapshot.game.keep_time(snapshot.room, self.keeper_address, snapshot.time, real_time)
        return None if asked.look_again_in is None else round(real_time + asked.look_again_in)

    def house(self, room_id: RoomId) -> House:
        return House(self.bot_keys.address, self.bot_keys.includes, partial(self.records.find, str(room_id)))

    def _servable(self, games: Mapping[str, Game[Any]]) -> dict[str, Game[Any]]:
        """The games that can be served. It notes in `left_out` why each other game cannot."""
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

    def _open_the_school(self, chain: EmbeddedChain) -> School:
        return School(
            self.connection,
            index=self.index,
            records=self.records,
            games=self.games,
            key=self.folder.key,
            bot=self.bot_keys.address if self.bots else None,
            hold_the_clock=chain.node.clock.hold,
        )

    def _is_paused(self, room_id: RoomId | None) -> bool:
        return self.school is not None and self.school.lessons.is_paused(room_id)

    def _is_of_the_house(self, player: Address) -> bool:
        return self.bot_keys.includes(player) or player == self.keeper_address

    def _is_ours(self, player: Address) -> bool:
        return (
            self.deployment.policy.gas_is_free
            or self._is_of_the_house(player)
            or self.doorkeeper.is_member(player)
        )

    def _start(self, stack: ExitStack, *workers: Worker) -> None:
        for worker in workers:
            self.workers.append(worker)
            stack.callback(worker.stop)

    def _start_the_sponsor(self, stack: ExitStack, daily_budget: int) -> ArcadeSponsor:
        if self.chain.keeper_key is None:
            raise BadInput("A sponsor pays from the keeper's key. Give --keystore, or set PARLOUR_KEY.")
        terms = Terms(self.chain, self.games, self.index, self.bot_keys.includes)
        books = budget.Budget(self.folder.spending, daily_budget, self._real_clock)
        stack.callback(books.close)
        sponsor = ArcadeSponsor(self.chain, self.chain.keeper_key, terms, books)

        def seat(players: Iterable[Address]) -> None:
            sponsor.hear_of_movers([each for each in players if not self._is_of_the_house(each)])

        seat(self.index.fresh_queries().players_of_unfinished_rooms())
        self.index.on_movers.append(seat)
        self.index.on_reorg.append(sponsor.batches.hear_of_a_reorg)
        sponsor.warn_if_low()
        self._start(
            stack,
            Worker("sponsor", sponsor.batches.work, sponsor.batches.alarm),
            Worker("sponsor's books", sponsor.keep_the_books, sponsor.alarm),
        )
        return sponsor

    def _start_workers(self, stack: ExitStack, bot_seed: int | None) -> None:
        self.follower = Follower(
            self.index, self.chain.clock, requests_are_free=self.policy.requests_are_free
        )
        self.chain.on_block(self.follower.hurry)
        self._file_check = FileCheck(self.folder)
        self._start(
            stack,
            Worker("index", self.follower.work, self.follower.alarm),
            Worker("notifier", self.post.notices.work, self.post.notices.alarm),
            Worker("courier", self.post.courier.work, self.post.courier.alarm),
            Worker("list of visits", self.records.visits.save, every=60),
            Worker("audit of the journal", self.chain.audit, every=5),
            Worker("check of the files", self._file_check.work, every=600),
        )
        if self.chain.keeper_key:
            account = Account(self.connection, self.chain.keeper_key)
            if self.policy.has_house:
                self._open_first_rooms(account)
            self._keeper = Keeper(account, self.index, self.house, self._real_clock, self._is_ours)
            self._start(stack, Worker("keeper", self._keeper.work, self._keeper.alarm))
        if self.bots:
            self.house_bots = HouseBots(
                self.connection,
                self.index,
                self.bot_keys,
                self.house,
                self.records.names,
                bot_seed,
                self._is_paused,
            )
            self.house_bots.name(ADDRESS.findall(str(self.house_settings)))
            self._start(stack, Worker("house", self.house_bots.work, self.house_bots.alarm))

    def _back_up_if_due(self) -> None:
        daily.back_up_if_due(self.folder.path, self.records.orders, self._real_clock())

    def _open_first_rooms(self, keeper: Account) -> None:
        for game in self.games.values():
            room_id = self.house_room(game)
            if room_id and self.index.revision(room_id) is None:
                if keeper.player not in self.records.names:
                    keeper.rename("The house")
                try:
                    lacking = later_settings_off(
                        game.rules.settings, self.deployment.newest_edition(game.name).number
                    )
                    settings: Any = load(game.rules.settings, lacking | (game.bots.first_room or {}))
                    client_class(game).create(keeper, settings)
                except Unsponsored:
                    log.warning(
                        "The sponsor cannot pay to open the house's %s. The next start tries again.",
                        game.noun,
                    )
        self.index.catch_up()

    def house_room(self, game: Game[Any]) -> RoomId | None:
        """The room that the house opens and keeps open to all, if the game has one."""
        if game.bots.first_room is None or not self.policy.has_house:
            return None
        return RoomId(game.name, self.deployment.editions_of(game.name)[0].first_id)
