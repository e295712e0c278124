"""Writing bots: a strategy is a function from a `Turn` to an action, or to `None` to wait."""

from typing import TYPE_CHECKING

from parlour.core.exports import on_first_use
from parlour.core.strategy import Strategy, Turn
from parlour.core.talk import Message

if TYPE_CHECKING:
    from parlour.bots.briefing import describe, rules_of
    from parlour.bots.series import simulate

__all__ = ["Message", "Strategy", "Turn", "describe", "rules_of", "simulate"]
__getattr__ = on_first_use(__name__, simulate="series", describe="briefing", rules_of="briefing")
