"""A player at one room. A game may extend this with its own verbs, and with the handling of its secrets."""

import math
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, NamedTuple, Self

from parlour.chain import retries
from parlour.chain.deployment import Contracts, Edition
from parlour.chain.receipts import Receipt
from parlour.chain.sending.outbox import Wish
from parlour.core import seals
from parlour.core.errors import ParlourError, Refusal, Unavailable
from parlour.core.fields import dump, map_players, with_addresses
from parlour.core.game.game import Game
from parlour.core.game.plan import Plan, plan, plan_opening, with_the_house
from parlour.core.moves import Action, Call, Move, Note, Opening, Trait
from parlour.core.records import INVITATION, TITLE
from parlour.core.room import R, RoomId
from parlour.core.talk import Message
from parlour.core.types import Address, Chips, Json
from parlour.core.wording import count
from parlour.sdk.account import Account
from parlour.sdk.sealer import Sealer, purpose_of_the_seals
from parlour.sdk.talk import Talk

POLL = 0.5


class News(NamedTuple):
    notes: list[Note]
    messages: list[Message]
    """Those of other players."""


class Client(Generic[R]):
    """A player in one room, made as `Tanks(account, id)`. It takes other players by name or by address."""

    game: ClassVar[Game[Any]]

    def __init__(self, account: Account, id: int) -> None:
        self.account = account
        self.connection = account.connection
        self.player = account.player
        self.id = id
        """The room's number."""
        self.receipt: Receipt | None = None
        """Of this client's last call to the game."""
        self._wish: Wish | None = None
        """While an action is being carried out, what its own call is sent for."""
        self._last_note = 0
        self._last_message = 0
        self._copy: str | None = None

    @classmethod
    def create(cls, account: Account, settings: Any = None) -> Self:
        """Opens a room, in the newest edition. Settings that are left out take their defaults."""
        game, connection = cls.game, account.connection
        settings = map_players(settings or game.rules.settings(), connection.resolve)
        settings = with_the_house(settings, connection.house_settings.get(game.name, {}))
        edition = connection.deployment.newest_edition(game.name)
        wish = Wish.of(f"a new {game.noun}", edition.address, dump(settings))
        receipt = account.resume(wish)
        if receipt is None:
            room = game.rules.open(0, Opening(account.player, settings, connection.now(), edition.number))
            call = plan_opening(game, room, edition.number)
            account.prepare_to_pay(edition.address, room.ledger.opening)
            receipt = account.send(call, at=Contracts.of(game, edition), wish=wish)
        client = cls(account, _id_of_the_new_room(receipt, game, edition, account.player))
        client.receipt = receipt
        if connection.rooms_may_lag and account.can_talk:
            with suppress(ParlourError):  # The room is made, whatever this says.
                client._room()  # This waits until the arcade knows of the room, and so can take its talk.
        return client

    @classmethod
    def secret_purposes(cls, id: int) -> Iterable[bytes]:
        """The purpose of each of a player's secrets that the room may need. A session key for it is given these."""
        return [purpose_of_the_seals(cls.game.name, id)] if cls.game.has_sealed_moves else []

    @property
    def topic(self) -> str:
        return str(RoomId(self.game.name, self.id))

    def room(self) -> R:
        """The game's state now, as the rules hold it and as this player may see it."""
        room = self._room()
        self.game.rules.fill_in(room, self.connection.now())
        return room

    def legal(self) -> Sequence[Action]:
        """Actions that the rules accept now. Where an amount is free, it holds a few telling ones."""
        return self.game.legal(self._room(), self.player, self.connection.now())

    def cost(self, action: Action) -> Chips:
        """The chips that an action would pay in now. Raises the `Refusal` that it would meet."""
        if Trait.NEEDS_SECRET in action.traits:  # The rules cannot try it without the secret.
            return 0
        return max(0, self._plan(with_addresses(action, self.connection.resolve)).cost)

    def wait(self, seconds: float = math.inf) -> News:
        """Returns what is new since the last call, as soon as there is any. After `seconds` it returns empty lists."""
        deadline = time.monotonic() + seconds
        while True:
            news = self._news()
            if news.notes or news.messages or time.monotonic() >= deadline:
                return news
            time.sleep(max(0, min(POLL, deadline - time.monotonic())))

    def view(self) -> Json:
        """The game's state now, as JSON."""
        return self.game.view(self._room(), self.connection.now())

    def act(self, action: Action) -> list[Note]:
        """Checks an action against the rules, does what must come first, sends it, and tells of it.

        Raises a `Refusal` that says what to do instead, or `MoveInDoubt`. After that, asking for the same
        action again finds out what became of it, and does not make it twice.
        """
        action = with_addresses(action, self.connection.resolve)
        wish = Wish.of(
            f"{action.verb()} in {self.game.noun} {self.id}", self.topic, self.player, dump(action)
        )
        if receipt := self.account.resume(wish):
            self.receipt = receipt
            return [
                Note("played", f"Your earlier move, {wish.words}, was played. It was not made a second time")
            ]
        action = self._made_ready(action)
        self._wish = wish
        try:
            return self._carry_out(action)
        finally:
            self._wish = None

    def say(self, text: str, *, to: str | None = None) -> None:
        """Writes to everyone or, encrypted, to one player."""
        Talk(self.account, self.topic).say(text, None if to is None else self.connection.resolve(to))

    def messages(self, after: int = 0) -> list[Message]:
        """The room's messages, the oldest first. `after` is the `number` of one that has been read."""
        return Talk(self.account, self.topic).messages(after)

    def mark_as_read(self) -> None:
        """Marks the messages as read, so that the player's other devices do not show them as new."""
        Talk(self.account, self.topic).mark_as_read()

    def invite_bots(self, *, hard: bool = False) -> None:
        """Asks the house bots to fill the empty places of a room that this player opened."""
        self.account.publish(self.topic, INVITATION, "players,bidders,hard" if hard else "players,bidders")

    def set_title(self, title: str) -> None:
        """Gives a title to a room that this player opened."""
        self.account.publish(self.topic, TITLE, title)

    def attend(self) -> Iterator[Note]:
        """Stays for whatever the last action left this player to do, and tells of it."""
        return iter(())

    def submit(self, room: R, action: Action) -> None:
        """Sends what the action takes, and leaves the checking to the contract."""
        *first_calls, last_call = self._calls(room, action)
        for call in first_calls:
            self._send(call)
        self._send(last_call, self._wish)

    def submit_plain(self, room: R, action: Action) -> None:
        """Sends the action's own call, and nothing before it."""
        self._send(self._calls(room, action)[0], self._wish)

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

    @cached_property
    def _sealer(self) -> Sealer:
        return Sealer(self.account, self.game.name, self.id, self._edition.address)

    def _room(self) -> R:
        room: R = self.connection.rooms.room(self.game, self.id, self.connection.last_block)
        self.game.contract.from_records(room, partial(self.connection.records.find, self.topic))
        if room.seals:
            self._sealer.fill_in(room.seals)
        return room

    def _made_ready(self, action: Action) -> Action:
        """The action as it is to be planned. A game overrides this to check it or fill it in."""
        return action

    def _carry_out(self, action: Action) -> list[Note]:
        if Trait.CLAIMS in action.traits and self.connection.rooms.needs_a_long_read():
            return self._claim_unread(action)
        planned = self._prepare(action)
        try:
            self._send_as_planned(planned, action)
        except Refusal as refusal:
            if not refusal.code or not self.connection.rooms_may_lag:
                raise
            # The rules accepted what the contract refuses, so they had another chain before them, as after a
            # reorg. With the newest block they give the true reason, or the move can be made after all.
            self.connection.note_a_block(self.connection.newest_block())
            planned = self._prepare(action)
            self._send_as_planned(planned, action)
        return planned.notes

    def _send_as_planned(self, planned: Plan[R], action: Action) -> None:
        for step in planned.lead_up:
            with suppress(Refusal):  # Somebody else was quicker.
                self._send(step.call)
        self.submit(planned.before, action)

    def _claim_unread(self, action: Action) -> list[Note]:
        """Claims without reading the chain, since the contract knows what it owes."""
        held = self.account.chips()
        for call in self._calls_to_claim(action):
            self._send(call)
        return [Note("claim", f"{self.player} was paid {count(self.account.chips() - held, 'chip')}")]

    def _calls_to_claim(self, action: Action) -> Sequence[Call]:
        function = action.verb().replace("-", "_")
        return [Call(self.game.contract.names[0], function, {"id": self.id, "player": self.player})]

    def _news(self) -> News:
        copy = self.connection.copy()
        if self._copy not in (None, copy):  # What was read may be gone, so the story is told from its start.
            self._last_note = self._last_message = 0
        self._copy = copy
        notes = self.connection.rooms.notes(self.game, self.id, self._last_note)
        messages = self.messages(self._last_message) if self.account.can_talk else []
        if notes:
            self._last_note = max(notes)
        if messages:
            self._last_message = messages[-1].number
        return News(list(notes.values()), [each for each in messages if each.sender != self.player])

    def _plan(self, action: Action) -> Plan[R]:
        room, now = self._room(), self.connection.now()
        if room.seals and isinstance(action, seals.Open) and now >= room.seals.close:
            self._sealer.find_openings(room.seals, action.players)
            self._sealer.fill_in(room.seals)
        moment = self.game.rules.draw_moment(room, action, now)
        draw = None if moment is None else self.account.fetch_draw(moment)
        return plan(self.game, room, Move(self.player, action, now, draw), self._edition.number)

    def _prepare(self, action: Action) -> Plan[R]:
        """Plans the action, and makes sure that it can be paid for."""

        def prepare() -> Plan[R]:
            planned = self._plan(action)
            self.account.prepare_to_pay(self._edition.address, planned.cost)
            return planned

        return retries.with_a_second_opinion(prepare, Refusal, may_lag=self.connection.rooms_may_lag)

    def _calls(self, room: R, action: Action) -> Sequence[Call]:
        """An action's calls. A game with secrets overrides this, to fill in the arguments that the plan leaves out."""
        calls = self.game.calls(room, self.player, action)
        if room.seals and isinstance(action, room.seals.kind | seals.Open | seals.Seal):
            return [
                replace(calls[0], args=calls[0].args | more) for more in self._sealed_arguments(room, action)
            ]
        return calls

    def _sealed_arguments(self, room: R, action: Action) -> list[Json]:
        """For each call that a sealed move or an opening takes, the arguments that no plan may hold."""
        assert room.seals
        now = self.connection.now()
        if isinstance(action, seals.Seal):
            return [{"seal": action.seal, "lock": [action.lock[at : at + 32] for at in range(0, 192, 32)]}]
        if isinstance(action, seals.Open):
            batches = (
                self._sealer.find_openings(room.seals, action.players) if now >= room.seals.close else []
            )
            return [{"batch": batch} for batch in batches or [[]]]
        # The contract cannot see the move, so only the rules can refuse a bad one.
        self.game.rules.play(room.copy(), Move(self.player, action, now))
        return [self._sealer.seal(room.seals, action)]

    def _send(self, call: Call, wish: Wish | None = None) -> None:
        self.receipt = self.account.send(call, at=self._contracts, wish=wish)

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


def _id_of_the_new_room(receipt: Receipt, game: Game[Any], edition: Edition, creator: Address) -> int:
    """The id in the event that names the creator. A transaction may hold other players' moves too."""
    contract = Contracts.of(game, edition).artifact(game.contract.names[0])
    for log in receipt.logs:
        event = contract.decode_log(log) if log["address"].lower() == edition.address.lower() else None
        if event and creator in event[1].values():
            return int(log["topics"][1], 16)
    raise Unavailable(f"The contract logged no new {game.noun} for {creator}.")
