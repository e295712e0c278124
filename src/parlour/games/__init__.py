"""Our games are the folders here. They are found as any other is: by the entry point `parlour.games`."""

from parlour.core.game.finding import catalogue, failures, game_called, installed

__all__ = ["catalogue", "failures", "game_called", "installed"]
