"""The house bots. Each game says which have a part, and they play it as any strategy would."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from parlour.arcade.entry import Entry
from parlour.arcade.index import Index
from parlour.chain.keys import Key
from parlour.core.errors import Refusal
from parlour.core.game import House
from parlour.core.names import BOT_SUFFIX
from parlour.core.strategy import Turn
from parlour.core.types import Address, Json
from parlour.sdk.account import Account
from parlour.sdk.connection import Connection

log = logging.getLogger("parlour")

BOTS = 200
PAUSE = (0.8, 2.5)
"""Seconds between a bot's turns, so that people can follow its play."""
NAMES = """Prudence Rex Vesper Juno Bram Cleo Dash Edda Flint Greta Hugo Iris Jasper Kit Lark Milo
    Nell Otis Pia Quill Rook Sage Tam Una Wren""".split()


class Troupe:
    """The bots' keys."""

    def __init__(self, key: Callable[[str], Key]) -> None:
        self.keys = [key(f"bot {number}") for number in range(BOTS)]
        self._addresses = {key.address for key in self.keys}

    def address(self, number: int) -> Address:
        return self.keys[number].address

    def includes(self, player: Address) -> bool:
        return player in self._addresses


@dataclass
class _Part:
    strategy: str
    next_turn: float
    memory: Json = field(default_factory=dict)


class HouseBots:
    def __init__(
        self, connection: Connection, index: Index, troupe: Troupe, house: Callable[[Entry], House]
    ) -> None:
        self._connection = connection
        self._index = index
        self._troupe = troupe
        self._house = house
        self._random = Random()
        self._accounts: dict[int, Account] = {}
        self._casts: dict[str, tuple[object, dict[int, _Part]]] = {}

    def work(self) -> None:
        for entry in self._index.all_entries():
            for number, part in self._cast(entry).items():
                started = time.monotonic()
                if started >= part.next_turn:
                    self._take_turn(entry, number, part)
                    part.next_turn = time.monotonic() + self._random.uniform(*PAUSE)
                    time.sleep(min(0.05, time.monotonic() - started))  # People's requests come first.

    def _cast(self, entry: Entry) -> dict[int, _Part]:
        now = self._connection.now()
        seen, parts = self._casts.get(entry.topic, (None, {}))
        with self._index.lock:
            revision = entry.revision(now)
            if revision is seen:
                return parts
            room = entry.room.copy()
        cast = {}
        for number, strategy in entry.game.cast(room, now, self._house(entry)).items():
            known = number in parts and parts[number].strategy == strategy
            cast[number] = (
                parts[number] if known else _Part(strategy, time.monotonic() + self._random.uniform(*PAUSE))
            )
        self._casts[entry.topic] = revision, cast
        return cast

    def _take_turn(self, entry: Entry, number: int, part: _Part) -> None:
        game = entry.game
        client = game.client()(self._account(number), entry.id)
        turn: Turn[Any] = Turn(
            client.room(), client.player, self._connection.now(), self._random, part.memory, game.legal
        )
        try:
            action = game.strategies[part.strategy](turn)
        except Exception:
            log.exception("The house strategy %r failed in %s.", part.strategy, entry.topic)
            return
        try:
            if action:
                client.act(action)
        except Refusal as refusal:  # The game moved on while the bot thought.
            log.debug("%s: %s", action, refusal)

    def _account(self, number: int) -> Account:
        if number not in self._accounts:
            account = Account(self._connection, self._troupe.keys[number])
            if account.player not in self._connection.names():
                lap, place = divmod(number, len(NAMES))
                account.rename(f"{NAMES[place]}{f' {lap + 1}' if lap else ''}{BOT_SUFFIX}")
            self._accounts[number] = account
        return self._accounts[number]
