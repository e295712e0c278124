"""Each folder here is a game: its `game.py` fills in a `Game`, and nothing else has to know of it."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from parlour.core.game import Game


@cache
def catalogue() -> dict[str, Game[Any]]:
    folders = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name: import_module(f"{__name__}.{name}.game").GAME for name in folders}
