"""A player at one room. A game may extend this with its own verbs, and with the handling of its secrets."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, Self

from parlour.chain import lag
from parlour.chain.deployment import Contracts, Edition
from parlour.chain.sender import Receipt
from parlour.core.errors import Refusal
from parlour.core.fields import dump
from parlour.core.game.game import Game
from parlour.core.game.plan import Plan, plan, plan_opening
from parlour.core.moves import Action, Call, Move, Note, Opening
from parlour.core.records import INVITATION
from parlour.core.room import R, RoomId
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
        """Opens a room, in the newest edition. Settings that are left out take their defaults."""
        game, connection = cls.game, account.connection
        settings = settings or game.rules.settings()
        for name, bots in connection.house_settings.get(game.name, {}).items():
            if getattr(settings, name) is None:
                settings = replace(settings, **{name: tuple(bots)})
        room = game.rules.open(0, Opening(account.player, settings, connection.now()))
        edition = connection.deployment.newest_edition(game.name)
        call = plan_opening(game, room, edition.number)
        account.prepare_to_pay(edition.address, room.ledger.opening)
        receipt = account.send(call, at=Contracts.of(game, edition))
        created = next(log for log in receipt.logs if log["address"].lower() == edition.address.lower())
        client = cls(account, int(created["topics"][1], 16))
        client.receipt = receipt
        return client

    @property
    def topic(self) -> str:
        return str(RoomId(self.game.name, self.id))

    def room(self) -> R:
        """The game's state now, as the rules hold it and as this player may see it."""
        room: R = self.connection.rooms.room(self.game, self.id, self.connection.last_block)
        self.game.contract.from_records(room, partial(self.connection.records.find, self.topic))
        return room

    def view(self) -> Json:
        return self.game.view(self.room(), self.connection.now())

    def act(self, action: Action) -> list[Note]:
        """Checks an action against the rules, does what must come first, sends it, and tells of it.

        Raises a `Refusal` that says what to do instead.
        """
        prepare = partial(self._prepare, action)
        planned = lag.with_a_second_opinion(prepare, Refusal, may_lag=self.connection.rooms_may_lag)
        for step in planned.lead_up:
            with suppress(Refusal):  # Somebody else was quicker.
                self._send(step.call)
        self.submit(planned.before, action)
        return planned.notes

    def say(self, text: str, *, to: Address | None = None) -> None:
        """Writes to everyone or, encrypted, to one player."""
        Talk(self.account, self.topic).say(text, to)

    def messages(self) -> list[Message]:
        return Talk(self.account, self.topic).messages()

    def invite_bots(self, *, hard: bool = False) -> None:
        self.account.publish(self.topic, INVITATION, "players,bidders,hard" if hard else "players,bidders")

    def attend(self) -> Iterator[Note]:
        """Stays for whatever the last action left this player to do, and tells of it."""
        return iter(())

    def submit(self, room: R, action: Action) -> None:
        """Sends what the action takes, and leaves the checking to the contract."""
        for call in self._calls(room, action):
            self._send(call)

    def submit_plain(self, room: R, action: Action) -> None:
        """Sends the action's own call, and nothing before it."""
        self._send(self._calls(room, action)[0])

    def report(self, people: Collection[Address]) -> Json:
        """The view as the contracts give it, for a test to hold against the rules'.

        By default that is the struct that `standing(id)` returns, and `owed(id, player)` for each person.
        """
        owed = {player: self._read("owed", arg0=self.id, arg1=player, player=player) for player in people}
        return dict(dump(self._read("standing", arg0=self.id)), owed=owed)

    @property
    def _edition(self) -> Edition:
        return self.connection.deployment.edition_of_room(self.game.name, self.id)

    @property
    def _contracts(self) -> Contracts:
        return Contracts.of(self.game, self._edition)

    def _prepare(self, action: Action) -> Plan[R]:
        """Plans the action, and makes sure that it can be paid for."""
        room, now = self.room(), self.connection.now()
        moment = self.game.rules.draw_moment(room, action, now)
        draw = None if moment is None else self.account.fetch_draw(moment)
        planned = plan(self.game, room, Move(self.player, action, now, draw), self._edition.number)
        self.account.prepare_to_pay(self._edition.address, planned.cost)
        return planned

    def _calls(self, room: R, action: Action) -> Sequence[Call]:
        """A game with secrets overrides this, to fill in the arguments that the plan leaves out."""
        return self.game.calls(room, self.player, action)

    def _send(self, call: Call) -> None:
        self.receipt = self.account.send(call, at=self._contracts)

    def _read(self, function: str, **args: Any) -> Any:
        call = Call(self.game.contract.names[0], function, {"id": self.id} | args)
        return self.connection.read(call, at=self._contracts)


@cache
def client_class(game: Game[R]) -> type[Client[R]]:
    """The client in the `client` module of the game's package, or else a plain one."""
    module = f"{game.contract.package}.client"
    if find_spec(module):
        for value in vars(import_module(module)).values():
            if isinstance(value, type) and issubclass(value, Client) and vars(value).get("game") is game:
                return value
    return type(f"{game.name.title()}Client", (Client,), {"game": game})
