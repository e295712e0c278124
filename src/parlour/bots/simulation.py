"""One game on the rules alone. Time moves in ticks, and in each every player may act once, in a new order."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any, Generic

from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import load
from parlour.core.game import Game
from parlour.core.moves import Action, Move, Opening
from parlour.core.strategy import R, Strategy, Turn
from parlour.core.types import Address, Json, address_of

ROUNDS = 10
_address = cache(address_of)


class Simulation(Generic[R]):
    def __init__(self, game: Game[R], seats: int, settings: Json, seed: object, rounds: int = ROUNDS) -> None:
        episode = game.episode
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
        self.extras = {_address(f"extra {n + 1}"): name for n, name in enumerate(episode.extras)}
        chosen: Any = load(game.settings, episode.settings(seats, list(self.extras)) | settings)
        self.opening = Opening(_address("host"), chosen, 0)
        self.room = game.open(1, self.opening)
        self.moves: list[Move] = []
        self._minds: dict[Address, tuple[Random, Json]] = {}
        for player in self.players:
            for action in game.legal(self.room, player, 0):
                if action.verb() == "join":
                    self.play(player, action)

    def turns(self) -> Iterator[Address]:
        """Each seated player whose turn it is, until the game is over."""
        episode, order = self.game.episode, [*self.players, *self.extras]
        while True:
            for action in list(episode.upkeep(self.room, self.now)):
                self.play(self.opening.creator, action)
            self.random.shuffle(order)
            for player in order:
                if episode.is_over(self.room, self.now, self.rounds):
                    return
                if player not in self.extras:
                    yield player
                elif episode.needs_extras(self.room) and (
                    chosen := self.ask(player, self.game.strategies[self.extras[player]])
                ):
                    self.play(player, chosen)
            self.now += episode.tick(self.room)

    def ask(self, player: Address, strategy: Strategy[R]) -> Action | None:
        if player not in self._minds:
            self._minds[player] = Random(self.random.getrandbits(64)), {}
        # Extras are our own, so nothing is hidden from them.
        seen = self.room if player in self.extras else self.game.seen_by(self.room, player)
        return strategy(Turn(seen, player, self.now, *self._minds[player], self.game.legal))

    def play(self, player: Address, action: Action) -> bool:
        """False if the rules refuse it."""
        needs_a_draw = self.game.draw_moment(self.room, action, self.now) is not None
        move = Move(player, action, self.now, self.random.getrandbits(48) if needs_a_draw else None)
        try:
            self.game.play(self.room, move)
        except Refusal:
            return False
        self.moves.append(move)
        for who, reflex in self.game.unasked(self.room, self.now):
            self.game.play(self.room, Move(who, reflex, self.now))
        return True

    def chips(self) -> list[int]:
        """What each seat has won or lost, counting what it is owed."""
        view = self.game.view(self.room, self.now)
        return [view["net"].get(player, 0) + view["owed"].get(player, 0) for player in self.players]
