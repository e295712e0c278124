"""How a game is played offline: by whom, for how long, and who has then won."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from parlour.core.moves import Action
from parlour.core.strategy import R
from parlour.core.types import Address, Json, Seconds


@dataclass(frozen=True, kw_only=True)
class Episode(Generic[R]):
    seats: range
    """How many strategies can meet."""
    settings: Callable[[int, Sequence[Address]], Json]
    """The defaults, given the number of seats and the extras' addresses."""
    extras: tuple[str, ...] = ()
    """The strategies of those who take part without a seat, and are not scored."""
    needs_extras: Callable[[R], bool] = lambda room: True
    tick: Callable[[R], Seconds]
    upkeep: Callable[[R, Seconds], Iterable[Action]]
    """What anyone may send to keep the game going."""
    is_over: Callable[[R, Seconds, int], bool]
    """The number is of rounds, for a game that would otherwise never end."""
    winners: Callable[[R, Sequence[Address]], list[Address]]
    length: Callable[[R, Seconds], int]
    unit: str
