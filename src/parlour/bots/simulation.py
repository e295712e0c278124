"""One game on the rules alone. Time moves in ticks, and in each every player may act once, in a new order."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from random import Random
from typing import Any, Generic

from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import load
from parlour.core.game.game import Game
from parlour.core.game.plan import defaults_of, settings_for
from parlour.core.moves import Action, Move, Note, Opening, Trait
from parlour.core.room import R
from parlour.core.strategy import Nap, Strategy, Turn, nap_after
from parlour.core.talk import Message
from parlour.core.types import NEWEST, Address, Chips, Json, Seconds, address_of

ROUNDS = 10
MOST_TICKS = 1000
"""For a game that does not say when it is over, and has no outcome by then."""
_address = cache(address_of)


@dataclass
class _Mind:
    random: Random
    memory: Json = field(default_factory=dict)
    notes_heard: int = 0
    messages_heard: int = 0
    nap: Nap | None = None


@lru_cache(maxsize=256)
def _settings(game: Game[Any], seats: int, given_as_json: str, edition: int) -> Any:
    """A simulation's settings. An earlier edition gets no suggestions, since those are for today's rules."""
    given, wishes = json.loads(given_as_json), game.simulation.wishes
    if wishes and edition >= game.contract.edition:
        return settings_for(game, wishes(seats), given)
    return load(game.rules.settings, defaults_of(game, edition) | given)


class Simulation(Generic[R]):
    def __init__(
        self,
        game: Game[R],
        seats: int,
        settings: Json,
        seed: object,
        rounds: int = ROUNDS,
        edition: int = NEWEST,
    ) -> None:
        episode = game.simulation
        if seats not in episode.seats:
            low, high = episode.seats[0], episode.seats[-1]
            raise BadInput(
                f"{game.title} takes {low if low == high else f'{low} to {high}'} strategies, not {seats}."
            )
        self.game = game
        self.rounds = rounds
        self.random = Random(str(seed))
        self.now = 0
        self.players = [_address(f"seat {n + 1}") for n in range(seats)]
        self.seatless = {_address(f"extra {n + 1}"): name for n, name in enumerate(game.bots.seatless)}
        given = json.dumps(episode.settings(seats, list(self.seatless)) | settings)
        self.opening = Opening(_address("host"), _settings(game, seats, given, edition), 0, edition)
        self.room = game.rules.open(1, self.opening)
        self.moves: list[Move] = []
        self.notes: list[Note] = []
        self.talk: list[tuple[int, Message]] = []
        """Each message, after how many moves it was sent."""
        self.names = {player: f"seat {n}" for n, player in enumerate(self.players, 1)}
        self.names |= {extra: f"{part} {n}" for n, (extra, part) in enumerate(self.seatless.items(), 1)}
        self._ticks = 0
        self._order = [*self.players, *self.seatless]
        self._yet_to_act: deque[Address] | None = None
        """In this tick. Before the first it is `None`."""
        self._minds: dict[Address, _Mind] = {}
        for player in self.players:
            for action in game.legal(self.room, player, 0):
                if Trait.JOINS in action.traits:
                    self.play(player, action)
                    break

    def turns(self) -> Iterator[Address]:
        return iter(self.next_player, None)

    def next_player(self) -> Address | None:
        """The seated player whose turn it is, or `None` once the game is over."""
        episode = self.game.simulation
        while True:
            if not self._yet_to_act:
                self._yet_to_act = self._begin_a_tick()
            if self._is_over():
                return None
            player = self._yet_to_act.popleft()
            if player in self.seatless:
                if episode.needs_seatless(self.room):
                    self._play_seatless(player)
            elif episode.has_begun(self.room):
                return player

    def ask(self, player: Address, strategy: Strategy[R]) -> Action | None:
        """Calls the strategy, unless it is asleep, and delivers what it says."""
        turn = self.turn_for(player)
        if turn is None:
            return None
        action = strategy(turn)
        self.end_the_turn(turn)
        return action

    def turn_for(self, player: Address) -> Turn[R] | None:
        """What a player is shown now, or `None` if they are asleep."""
        if player not in self._minds:
            self._minds[player] = _Mind(Random(self.random.getrandbits(64)))
        mind = self._minds[player]
        turn = self._turn_of(player, mind)
        return None if mind.nap and not mind.nap.is_over(turn) else turn

    def end_the_turn(self, turn: Turn[R]) -> None:
        """Delivers what a player has said, and lets them sleep if they asked to."""
        self._minds[turn.me].nap = nap_after(turn)
        for text, to in turn._requests.messages:
            message = Message(turn.me, to, text).stamped(self.now, len(self.talk) + 1)
            self.talk.append((len(self.moves), message))

    def play(self, player: Address, action: Action) -> bool:
        """Plays an action, and returns whether the rules accepted it."""
        try:
            self.play_or_raise(player, action)
        except Refusal:
            return False
        return True

    def play_or_raise(self, player: Address, action: Action) -> list[Note]:
        rules = self.game.rules
        needs_a_draw = rules.draw_moment(self.room, action, self.now) is not None
        move = Move(player, action, self.now, self.random.getrandbits(48) if needs_a_draw else None)
        notes = rules.play(self.room, move)
        self.moves.append(move)
        for automatic in self.game.automatic_moves(self.room, self.now):
            notes += rules.play(self.room, automatic)
        self.notes += notes
        return notes

    def chips(self) -> list[Chips]:
        """What each seat has won or lost, counting what it is owed."""
        net, owed = self.room.ledger.net, self.game.rules.owed(self.room, self.now)
        return [net.get(player, 0) + owed.get(player, 0) for player in self.players]

    def winners(self) -> Sequence[Address]:
        if self.game.simulation.winners:
            return self.game.simulation.winners(self.room, self.players)
        if outcomes := self.game.outcomes(self.room, self.now):
            return [player for player, place in outcomes[-1].places.items() if place == 1]
        chips = self.chips()
        return [player for player, won in zip(self.players, chips, strict=True) if won == max(chips)]

    def _begin_a_tick(self) -> deque[Address]:
        if self._yet_to_act is not None:
            since, self.now = self.now, self.now + self._tick()
            self._ticks += 1
            self.notes += [note for _, note in self.game.rules.clock_notes(self.room, since, self.now)]
        for due in list(self.game.due(self.room, self.now)):
            if due.player is None:
                self.play(self.opening.creator, due.action)
        self.random.shuffle(self._order)
        return deque(self._order)

    def _turn_of(self, player: Address, mind: _Mind) -> Turn[R]:
        # Seatless bots are our own, so nothing is hidden from them.
        seen = self.room if player in self.seatless else self.game.rules.seen_by(self.room, player)
        messages = [
            message
            for _, message in self.talk[mind.messages_heard :]
            if message.sender != player and message.recipient in (None, player)
        ]
        news = self.notes[mind.notes_heard :]
        mind.notes_heard, mind.messages_heard = len(self.notes), len(self.talk)
        return Turn(
            seen, player, self.now, mind.random, mind.memory, self.game.legal, self.names, news, messages
        )

    def _play_seatless(self, player: Address) -> None:
        if action := self.ask(player, self.game.bots.strategies[self.seatless[player]]):
            self.play(player, action)

    def _is_over(self) -> bool:
        if self.game.simulation.is_over:
            return self.game.simulation.is_over(self.room, self.now, self.rounds)
        return bool(self.game.outcomes(self.room, self.now)) or self._ticks >= MOST_TICKS

    def _tick(self) -> Seconds:
        if self.game.simulation.tick:
            return self.game.simulation.tick(self.room)
        change = self.game.next_change(self.room, self.now)
        return 1 if change is None else max(1, (change - self.now) // 4)
