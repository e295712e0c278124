"""A simulated game that its caller plays turn by turn, so that a player can be a model, or anything else that is awaited."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.bots.simulation import ROUNDS, Simulation
from parlour.core.errors import BadInput
from parlour.core.game.finding import game_called
from parlour.core.game.game import Game
from parlour.core.game.rules import Outcome
from parlour.core.moves import Action, Move, Note, Opening
from parlour.core.strategy import Turn
from parlour.core.talk import Message
from parlour.core.types import Address, Chips, Json, Seconds


@dataclass(frozen=True)
class GameRecord:
    """All that has happened in a simulated game."""

    opening: Opening
    """Who opened it, with which settings."""
    names: Mapping[Address, str]
    """Each player's name."""
    moves: Sequence[Move]
    """Every move that the rules accepted, in order."""
    notes: Sequence[Note]
    """The story."""
    talk: Sequence[tuple[int, Message]]
    """Each message, public or private, with the number of moves that came before it."""
    room: Any
    """The game as it stands, with its secrets. A tank game's has its `treaties`."""
    now: Seconds
    """The game's clock."""
    outcomes: Sequence[Outcome]
    """The results."""
    winners: Sequence[Address]
    """Who has won, once the game is over."""
    chips: Mapping[Address, Chips]
    """What each player has won or lost, counting what they are owed."""


class SteppedGame:
    """One simulated game, on the engine of `simulate` and tournaments. `async for turn in game` gives each player's turn."""

    def __init__(
        self,
        game: Game[Any] | str,
        seats: int,
        *,
        settings: Json | None = None,
        seed: object = 0,
        rounds: int = ROUNDS,
    ) -> None:
        chosen = game_called(game) if isinstance(game, str) else game
        self._simulation = Simulation(chosen, seats, settings or {}, seed, rounds)
        self._turn: Turn[Any] | None = None

    @property
    def players(self) -> Sequence[Address]:
        """The players, in the order of their seats."""
        return self._simulation.players

    @property
    def moves_so_far(self) -> int:
        """How many moves have been played, which is the present step of a replay."""
        return len(self._simulation.moves)

    async def __aiter__(self) -> AsyncIterator[Turn[Any]]:
        for player in self._simulation.turns():
            if turn := self._simulation.turn_for(player):
                self._turn = turn
                yield turn
                if self._turn:
                    self.play(None)
                await asyncio.sleep(0)  # Other games may share the loop.

    def play(self, action: Action | None) -> Sequence[Note]:
        """Ends the present turn: sends what it said, and plays the action, if any. It raises the rules' `Refusal`."""
        turn, self._turn = self._turn, None
        if turn is None:
            raise BadInput("A turn takes one action, and this one is over.")
        self._simulation.end_the_turn(turn)
        return self._simulation.play_or_raise(turn.me, action) if action else []

    def record(self) -> GameRecord:
        """The game so far."""
        played = self._simulation
        return GameRecord(
            opening=played.opening,
            names=played.names,
            moves=list(played.moves),
            notes=list(played.notes),
            talk=list(played.talk),
            room=played.room.copy(),
            now=played.now,
            outcomes=played.game.outcomes(played.room, played.now),
            winners=played.winners(),
            chips=dict(zip(played.players, played.chips(), strict=True)),
        )
