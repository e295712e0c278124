"""Writing bots: a strategy is a function from a `Turn` to an action, or to `None` to wait."""

from typing import TYPE_CHECKING

from parlour.core.exports import on_first_use
from parlour.core.strategy import Strategy, Turn

if TYPE_CHECKING:
    from parlour.bots.tournament import simulate

__all__ = ["Strategy", "Turn", "simulate"]
__getattr__ = on_first_use(__name__, simulate="tournament")
