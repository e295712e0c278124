"""Writing bots: a strategy is a function from a `Turn` to an action, or to `None` to wait."""

from parlour.core.strategy import Strategy, Turn

__all__ = ["Strategy", "Turn"]
