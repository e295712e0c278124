"""A player at one room. Each game's client extends this with its verbs and its calls."""

import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar, Generic, Self

from parlour.chain.sender import POLL, Receipt
from parlour.core.errors import Refusal
from parlour.core.game import Game
from parlour.core.moves import Action, Call, Move, Note, Opening, values
from parlour.core.strategy import R
from parlour.core.types import Address, Json
from parlour.sdk.account import Account
from parlour.sdk.talk import Message, Talk


class Client(Generic[R]):
    game: ClassVar[Game[Any]]

    def __init__(self, account: Account, id: int) -> None:
        self.account = account
        self.connection = account.connection
        self.player = account.player
        self.id = id
        self.receipt: Receipt | None = None
        """Of this client's last call to the game."""

    @classmethod
    def create(cls, account: Account, settings: Any = None) -> Self:
        """Opens a room. Settings that are left out take their defaults."""
        game = cls.game
        settings = settings or game.settings()
        defaults = account.connection.house_settings.get(game.name, {})
        settings = replace(
            settings,
            **{name: tuple(who) for name, who in defaults.items() if getattr(settings, name) is None},
        )
        room = game.open(0, Opening(account.player, settings, account.connection.now()))
        account.prepare_to_pay(game.contracts[0], room.ledger.opening)
        args = {"player": account.player, "settings": cls._encode_settings(room.settings)}
        receipt = account.send(Call(game.contracts[0], "create", args))
        address = account.connection.deployment.contracts[game.contracts[0]].lower()
        created = next(log for log in receipt.logs if log["address"].lower() == address)
        client = cls(account, int(created["topics"][1], 16))
        client.receipt = receipt
        return client

    @property
    def topic(self) -> str:
        return f"{self.game.name}/{self.id}"

    def room(self) -> R:
        """The game's state now, as the rules hold it and as this player may see it."""
        room: R = self.connection.rooms.room(self.game, self.id, self.connection.last_block)
        return room

    def view(self) -> Json:
        return self.game.view(self.room(), self.connection.now())

    def act(self, action: Action) -> list[Note]:
        """Checks an action against the rules, does what must come first, sends it, and tells of it.

        Raises a `Refusal` that says what to do instead.
        """
        for _ in range(self.connection.doubts):
            with suppress(Refusal):
                room, notes = self._prepare(action)
                break
            time.sleep(POLL)
        else:
            room, notes = self._prepare(action)
        self.submit(room, action)
        return notes

    def say(self, text: str, *, to: Address | None = None) -> None:
        """Writes to everyone or, encrypted, to one player."""
        Talk(self.account, self.topic).say(text, to)

    def messages(self) -> list[Message]:
        return Talk(self.account, self.topic).messages()

    def invite_bots(self, *, hard: bool = False) -> None:
        self.account.publish(self.topic, "bots", "players,bidders" + ",hard" * hard)

    def attend(self) -> Iterator[Note]:
        """Stays for whatever the last action left this player to do, and tells of it."""
        return iter(())

    def submit(self, room: R, action: Action) -> None:
        """Sends what the action takes, and leaves the checking to the contract."""
        self.submit_plain(room, action)

    def submit_plain(self, room: R, action: Action) -> None:
        """Sends the action's own call, and nothing before it."""
        self.receipt = self.account.send(self._call(room, action))

    def report(self, people: Collection[Address]) -> Json:
        """The game's scenario keys but for `net`, read from the contracts and not from the rules."""
        raise NotImplementedError

    def _prepare(self, action: Action) -> tuple[R, list[Note]]:
        """The room in which the action can now be taken and paid for, and what it would do there."""
        room = self._lead_up(self.room(), action)
        now = self.connection.now()
        moment = self.game.draw_moment(room, action, now)
        draw = None if moment is None else self.account.fetch_draw(moment)
        after = room.copy()
        notes = self.game.play(after, Move(self.player, action, now, draw))
        self.account.prepare_to_pay(self.game.contracts[0], after.ledger.held - room.ledger.held)
        return room, notes

    def _lead_up(self, room: R, action: Action) -> R:
        return room

    def _call(self, room: R, action: Action) -> Call:
        return self._named_call(action)

    def _named_call(self, action: Action, contract: str | None = None, **extra: Any) -> Call:
        """A function has its action's name, and its parameters have the names of the fields."""
        args = {"id": self.id, "player": self.player} | values(action) | extra
        return Call(contract or self.game.contracts[0], action.verb().replace("-", "_"), args)

    def _read(self, function: str, **args: Any) -> Any:
        return self.connection.read(Call(self.game.contracts[0], function, {"id": self.id} | args))

    @staticmethod
    def _encode_settings(settings: Any) -> Json:
        return values(settings)
