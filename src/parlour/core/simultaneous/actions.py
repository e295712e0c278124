"""What can be done in any simultaneous game, besides its own choice, and why it may be refused."""

from dataclasses import dataclass

from parlour.core.errors import Refusal
from parlour.core.moves import Action, Trait
from parlour.core.seals import Open, Unlock


@dataclass(frozen=True)
class Join(Action):
    """Take a seat. The last one starts the first round."""

    traits = Trait.JOINS


@dataclass(frozen=True)
class Leave(Action):
    """Give up your seat, before the game begins."""


@dataclass(frozen=True)
class Begin(Action):
    """As the creator, start with the players who are seated."""

    traits = Trait.BEGINS


@dataclass(frozen=True)
class Stop(Action):
    """As the creator, call off the lobby. In a game that may be stopped, make this round the last."""

    traits = Trait.STOPS


@dataclass(frozen=True)
class Settle(Action):
    """End a round whose choices are open, and start the next. An arcade does this by itself."""


@dataclass(frozen=True)
class Claim(Action):
    """Collect what you are owed."""

    traits = Trait.CLAIMS


ACTIONS = (Join, Leave, Begin, Stop, Open, Unlock, Settle, Claim)


class SeatsClosed(Refusal, code=50):
    """The lobby has closed. You can still watch."""


class HasASeat(Refusal, code=51):
    """You already have a seat in this game."""


class HasNoSeat(Refusal, code=52):
    """You have no seat in this game."""


class CannotBegin(Refusal, code=53):
    """Only the creator can start a game early, and only with two or more seated."""
