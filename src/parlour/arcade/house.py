"""The house bots. Each game says which of them play, and they do as any strategy would."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from parlour.arcade.agenda import Agenda
from parlour.arcade.index.index import Index
from parlour.arcade.keeper import SOON
from parlour.arcade.purses import Purses
from parlour.chain.keys import Key
from parlour.core.errors import Diverged, NoSuchRoom, ParlourError, Refusal, Unsponsored
from parlour.core.game.game import Game
from parlour.core.game.parts import House
from parlour.core.moves import Action
from parlour.core.names import BOT_NAMES, BOT_SUFFIX
from parlour.core.room import RoomId
from parlour.core.strategy import Turn
from parlour.core.types import Address, Json
from parlour.core.wording import count, with_names
from parlour.sdk.account import Account
from parlour.sdk.client import Client, client_class
from parlour.sdk.connection import Connection

log = logging.getLogger("parlour")

BOTS = 200
PAUSE = (0.8, 2.5)
"""Seconds between a bot's turns, so that people can follow its play."""
UNPAID_PAUSE = 300
"""Seconds before a bot asks the sponsor again."""
SPONSORED_TURNS_AT_ONCE = 16
"""A sponsored move takes seconds to land, and moves that are sent together share a transaction."""


class BotKeys:
    def __init__(self, key: Callable[[str], Key]) -> None:
        self.keys = [key(f"bot {number}") for number in range(BOTS)]
        self.addresses = {key.address for key in self.keys}

    def address(self, number: int) -> Address:
        return self.keys[number].address

    def includes(self, player: Address) -> bool:
        return player in self.addresses


@dataclass
class _Player:
    """One bot in one room."""

    game: Game[Any]
    strategy: str
    random: Random
    memory: Json = field(default_factory=dict)
    room_changed_at: float = field(default_factory=time.monotonic)


class HouseBots:
    def __init__(
        self,
        connection: Connection,
        index: Index,
        keys: BotKeys,
        house: Callable[[RoomId], House],
        names: Mapping[Address, str],
        seed: int | None,
        is_paused: Callable[[RoomId], bool],
    ) -> None:
        """With a `seed`, each bot makes the same choices in the same situations."""
        self._connection = connection
        self._index = index
        self._keys = keys
        self._house = house
        self._names = names
        self._seed = seed
        self._is_paused = is_paused
        self._timing = Random(seed)
        self._accounts: dict[int, Account] = {}
        self.excuses: dict[RoomId, str] = {}
        """Why bots that were invited to a room are staying away."""
        self._players: dict[RoomId, dict[int, _Player]] = {}
        self.alarm = threading.Event()
        self._changed_rooms: Agenda[RoomId] = Agenda(self.alarm)
        self._turns: Agenda[tuple[RoomId, int]] = Agenda(self.alarm)
        self._waiting: dict[RoomId, deque[int]] = {}
        """The bots whose turn has come."""
        self._purses = Purses()
        self._free_hands = threading.Semaphore(SPONSORED_TURNS_AT_ONCE)
        index.on_change.append(self._hear_of_a_change)
        for room_id in index.live_rooms() + index.queries.settled_rooms_owing(keys.addresses):
            self._hear_of_a_change(room_id)

    def work(self) -> float:
        """Plays the turns that are due. It returns within a second or so, so that the arcade can stop."""
        deadline = time.monotonic() + 1
        self._line_up()
        while self._waiting and time.monotonic() < deadline:
            self._serve_the_next_room()
            self._line_up()
        if self._waiting:
            return 0
        return min(self._changed_rooms.next_time(), self._turns.next_time()) - time.monotonic()

    def _line_up(self) -> None:
        for room_id in self._changed_rooms.take_due_for_a_second(time.monotonic()):
            try:
                self._assign(room_id)
            except (NoSuchRoom, Diverged):
                self._players.pop(room_id, None)
            except Exception:  # One room's trouble must not stop the others.
                log.exception("No house bots could be assigned to %s.", room_id)
        for room_id, number in self._turns.take_due(time.monotonic()):
            self._waiting.setdefault(room_id, deque()).append(number)

    def _serve_the_next_room(self) -> None:
        """Plays one turn in a room and sends it to the back, so that a crowded room holds up no other."""
        room_id = next(iter(self._waiting))
        bots = self._waiting.pop(room_id)
        number = bots.popleft()
        if bots:
            self._waiting[room_id] = bots
        if self._connection.sponsor:
            self._free_hands.acquire()
            threading.Thread(target=self._play_and_free_a_hand, args=(room_id, number), daemon=True).start()
        else:
            started = time.monotonic()
            self._play(room_id, number)
            time.sleep(min(0.05, time.monotonic() - started))  # People's requests come first.

    def _play_and_free_a_hand(self, room_id: RoomId, number: int) -> None:
        try:
            self._play(room_id, number)
        finally:
            self._free_hands.release()

    def _play(self, room_id: RoomId, number: int) -> None:
        if player := self._players.get(room_id, {}).get(number):
            if not self._is_paused(room_id):
                self._take_turn(room_id, number, player)
            self._schedule_a_turn(room_id, number, self._rest(room_id, player))

    @property
    def rooms_in_play(self) -> int:
        return len(self._players)

    def _hear_of_a_change(self, room_id: RoomId) -> None:
        self._changed_rooms.add(room_id, time.monotonic() + SOON)

    def _schedule_a_turn(self, room_id: RoomId, number: int, rest: float = 0) -> None:
        self._turns.add((room_id, number), time.monotonic() + max(self._timing.uniform(*PAUSE), rest))

    def _rest(self, room_id: RoomId, player: _Player) -> float:
        """Seconds until a bot looks again: more the longer a room is quiet, and fewer as its deadline nears."""
        quiet_for = time.monotonic() - player.room_changed_at
        until_the_deadline = self._index.next_clock_change(room_id) - self._connection.now()
        return min(quiet_for, until_the_deadline / 4)

    def _wake(self, room_id: RoomId, number: int, player: _Player) -> None:
        player.room_changed_at = time.monotonic()
        seconds_to_its_turn = self._turns.time_of((room_id, number)) - time.monotonic()
        if max(PAUSE) < seconds_to_its_turn < math.inf:
            self._schedule_a_turn(room_id, number)

    def _assign(self, room_id: RoomId) -> None:
        snapshot = self._index.snapshot(room_id)
        snapshot.require_playable()
        self._purses.settle(room_id, snapshot.room)
        game, before, players = snapshot.game, self._players.get(room_id, {}), {}
        for number, strategy in game.assign_bots(snapshot.room, snapshot.time, self._house(room_id)).items():
            if number in before and before[number].strategy == strategy:
                players[number] = before[number]
                self._wake(room_id, number, before[number])
            else:
                seed = None if self._seed is None else f"{self._seed} {room_id} {number} {snapshot.steps}"
                players[number] = _Player(game, strategy, Random(seed))
                self._schedule_a_turn(room_id, number)
        if players:
            self._players[room_id] = players
        else:
            self._players.pop(room_id, None)

    def _take_turn(self, room_id: RoomId, number: int, player: _Player) -> None:
        game = player.game
        try:
            client = client_class(game)(self._account(number), room_id.id)
            room, now = client.room(), self._connection.now()
            turn: Turn[Any] = Turn(
                room, client.player, now, player.random, player.memory, game.legal, self._names
            )
            if action := game.house_strategy(player.strategy)(turn):
                if not self._will_pay_for(client, room, action):
                    return
                client.act(action)
                self.excuses.pop(room_id, None)
                if remark := game.bots.remark(turn, action):
                    names = {who: name.removesuffix(BOT_SUFFIX) for who, name in list(self._names.items())}
                    client.say(with_names(remark, names))
        except Refusal as refusal:  # The game moved on while the bot thought.
            log.debug("%s in %s: %s", player.strategy, room_id, refusal)
        except Unsponsored:
            self._excuse(room_id, "The host's gas money for the house bots is spent for today.")
            time.sleep(UNPAID_PAUSE)
        except Exception as error:
            unforeseen = not isinstance(error, ParlourError)
            log.warning("The bot %r failed in %s: %s", player.strategy, room_id, error, exc_info=unforeseen)

    def _will_pay_for(self, client: Client[Any], room: Any, action: Action) -> bool:
        room_id, cost = RoomId(client.game.name, client.id), client.cost(action)
        if not cost:
            return True
        if client.account.chips() < cost:
            client.account.top_up()
        excuse = None
        if room.creator != self._connection.keeper:
            excuse = self._purses.objection(client.player, room_id, room, cost, self._connection.now())
        if not excuse and client.account.chips() < cost:
            excuse = f"The house bots cannot afford {count(cost, 'chip')}."
        if not excuse:
            self.excuses.pop(room_id, None)
        else:
            self._excuse(room_id, excuse)
        return not excuse

    def _excuse(self, room_id: RoomId, excuse: str) -> None:
        if room_id not in self.excuses:
            self.excuses[room_id] = excuse
            self._index.touch(room_id)

    def name(self, players: Collection[Address]) -> None:
        """Gives the bots among these their names before they play."""
        for number, key in enumerate(self._keys.keys):
            if key.address in players:
                self._account(number)

    def _account(self, number: int) -> Account:
        if number not in self._accounts:
            account = Account(self._connection, self._keys.keys[number])
            if account.player not in self._names:
                account.rename(_name_of(number))
            self._accounts[number] = account
        return self._accounts[number]


def _name_of(number: int) -> str:
    """A bot's name: Prudence, Rex and so on, and then Prudence 2."""
    times_round, place = divmod(number, len(BOT_NAMES))
    if times_round:
        return f"{BOT_NAMES[place]} {times_round + 1}{BOT_SUFFIX}"
    return f"{BOT_NAMES[place]}{BOT_SUFFIX}"
