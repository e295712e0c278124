"""The one interface between a bot and a game, live or simulated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Generic

from parlour.core.moves import Action
from parlour.core.room import R
from parlour.core.types import Address, Json, Seconds


@dataclass(frozen=True)
class Turn(Generic[R]):
    """What a strategy is given each time that it may act."""

    room: R
    """The game as this player may see it. Read it; to try a move, play it on `room.copy()`."""
    me: Address
    now: Seconds
    random: Random
    """Draw from this alone, and a seeded game repeats."""
    memory: Json
    """The strategy's own, kept from turn to turn of one game."""
    _legal: Callable[[R, Address, Seconds], Sequence[Action]]

    @cached_property
    def legal(self) -> Sequence[Action]:
        """Actions that the rules accept now. Where an amount is free, it holds a few telling ones."""
        return self._legal(self.room, self.me, self.now)


Strategy = Callable[[Turn[R]], Action | None]
"""Returns an action, or `None` to wait."""


def random_play(turn: Turn[R]) -> Action | None:
    return turn.random.choice(turn.legal) if turn.legal else None
