"""A game, put together from its parts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from parlour.core import seals
from parlour.core.errors import BadInput
from parlour.core.fields import Resolver, dump, dump_action, load_action, parse_address
from parlour.core.game import defaults
from parlour.core.game.contract import Contract, named_call
from parlour.core.game.parts import Bots, Episode, House, Page, Summary
from parlour.core.game.rules import Awaiting, Due, Outcome, Rules, Timekeeping
from parlour.core.moves import Action, Call, Event, Move, Opening, Trait, from_args
from parlour.core.records import RecordKind
from parlour.core.room import R
from parlour.core.strategy import Strategy, random_play
from parlour.core.types import NOBODY, Address, Json, Seconds

INVITED_BOTS = 2


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[R]):
    """All that the platform knows of a game.

    Each method gives the game's own answer where its parts have one, and otherwise a plain default.
    """

    name: str
    """Small letters and digits. It is the game's command, its route and the name of its entry point."""
    title: str
    noun: str = "game"
    """What one of its rooms is called."""
    pitch: str = ""
    """A sentence or two that tell a newcomer how to play."""

    rules: Rules[R]
    contract: Contract[R]

    due: Callable[[R, Seconds], Iterable[Due]] = lambda room, now: ()
    """What anyone should send now. The keeper does."""
    awaiting: Callable[[R, Seconds], Awaiting] = lambda room, now: Awaiting()
    keep_time: Callable[[R, Address, Seconds, float], Timekeeping] = lambda room, keeper, now, real_time: (
        Timekeeping()
    )
    """For a room with a schedule by the real clock."""
    outcomes: Callable[[R, Seconds], Sequence[Outcome]] = lambda room, now: ()
    """The results so far. The latest alone will do, since the index keeps each that it is shown."""

    bots: Bots[R] = field(default_factory=Bots)
    simulation: Episode[R] = field(default_factory=Episode)
    terminal: Callable[[Json, Mapping[str, str]], str] = defaults.render
    """A room's document and the players' names, drawn as text."""
    nicknames: Callable[[R], Mapping[str, Address]] = lambda room: {}
    """What else a command may call the players of a room, such as the numbers that `terminal` draws."""
    page: Page[R] = field(default_factory=Page)
    records: Mapping[str, RecordKind] = field(default_factory=lambda: defaults.RECORDS)
    """The kinds of signed record that a room keeps off the chain, besides talk."""

    def parse_action(
        self, data: Json, resolve: Resolver = parse_address, now: Seconds | None = None
    ) -> Action:
        """Reads `{"do": "allocate", "pot": 1, "amount": 100}`."""
        return load_action(self.rules.actions, data, resolve, self.title, now)

    def legal(self, room: R, player: Address, now: Seconds) -> Sequence[Action]:
        if self.rules.legal:
            return self.rules.legal(room, player, now)
        return defaults.legal(self.rules, room, player, now)

    def next_change(self, room: R, now: Seconds) -> Seconds | None:
        if self.rules.next_change:
            return self.rules.next_change(room, now)
        deadline = self.awaiting(room, now).until
        return deadline if deadline is not None and deadline > now else None

    def automatic_moves(self, room: R, now: Seconds) -> list[Move]:
        """What players' clients now send by themselves."""
        if not self._has_automatic_actions:
            return []
        return [
            Move(due.player, due.action, now)
            for due in self.due(room, now)
            if due.player and Trait.AUTOMATIC in due.action.traits
        ]

    def calls(self, room: R, player: Address, action: Action) -> Sequence[Call]:
        if room.seals and isinstance(action, room.seals.kind | seals.Seal | seals.Open):
            # Only the player's own client adds a seal or an opening, so no call that is planned holds a choice.
            function = "open" if isinstance(action, seals.Open) else "seal"
            args = {"id": room.id, "player": player, "round": room.seals.round}
            return [Call(self.contract.names[0], function, args)]
        if self.contract.calls:
            return self.contract.calls(room, player, action)
        return [named_call(self.contract.names[0], room, player, action)]

    def read(self, event: Event) -> Opening | Move:
        if event.name in seals.EVENTS and self.has_sealed_moves:
            return seals.read(event)
        if self.contract.read:
            return self.contract.read(event)
        args = event.args
        if event.name == "Created":
            return Opening(args["player"], from_args(self.rules.settings, args["settings"]), event.time)
        kind = {kind.__name__: kind for kind in self.rules.actions}[event.name]
        return Move(args.get("player", NOBODY), from_args(kind, args), event.time, args.get("draw"))

    def strategy(self, name: str) -> Strategy[R]:
        built_in: dict[str, Strategy[R]] = {**self.bots.strategies, "random": random_play}
        if name not in built_in:
            raise BadInput(
                f"{self.title} has no strategy {name!r}. Give a .py file, or one of: {', '.join(built_in)}."
            )
        return built_in[name]

    def house_strategy(self, name: str) -> Strategy[R]:
        return self.bots.manners(self.strategy(name))

    def about(self, settings: Any) -> str:
        return self.page.about(settings) if self.page.about else self.pitch

    def assign_bots(self, room: R, now: Seconds, house: House) -> Mapping[int, str]:
        if self.bots.assign:
            return self.bots.assign(room, now, house)
        if not house.invited():
            return {}
        numbers = list(range(INVITED_BOTS))
        if self.summary(room, now).finished:
            owed = self.rules.owed(room, now)
            numbers = [number for number in numbers if owed.get(house.bot(number))]
        return dict.fromkeys(numbers, next(iter(self.bots.strategies), "random"))

    def summary(self, room: R, now: Seconds) -> Summary:
        if self.page.summary:
            return self.page.summary(room, now)
        outcomes = self.outcomes(room, now)
        return defaults.summary(room, outcomes[-1] if outcomes else None)

    def advice(self, room: R, player: Address, now: Seconds) -> Mapping[str, Any]:
        if self.page.advice:
            return self.page.advice(room, player, now)
        legal = [dump_action(action) for action in self.legal(room, player, now)]
        return {"legal": legal, "summary": self.summary(room, now)._asdict()}

    def live_advice(self, room: R, player: Address, now: Seconds) -> Mapping[str, Any]:
        return (self.page.live_advice or self.advice)(room, player, now)

    def view(self, room: R, now: Seconds) -> Json:
        """The rules' view, with what each player is `owed`, and their `net`: chips received less chips paid."""
        owed = room.ledger.with_everyone(self.rules.owed(room, now))
        sealing = {"sealing": seals.view(room.seals)} if room.seals else {}
        return {**self.rules.view(room, now), "owed": owed, "net": dict(room.ledger.net), **sealing}

    def document(self, room: R, now: Seconds) -> Json:
        head = {"game": self.name, "id": room.id, "creator": room.creator, "settings": dump(room.settings)}
        return head | {"about": self.about(room.settings)} | self.view(room, now) | {"clock": now}

    def row(self, room: R, now: Seconds) -> Json:
        return {"id": room.id, "creator": room.creator} | self.summary(room, now)._asdict()

    @cached_property
    def has_sealed_moves(self) -> bool:
        return seals.Open in self.rules.actions

    @cached_property
    def _has_automatic_actions(self) -> bool:
        return any(Trait.AUTOMATIC in kind.traits for kind in self.rules.actions)
