"""Finding the installed games, by the entry point `parlour.games`."""

import copyreg
import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from parlour.core.errors import BadInput, Unavailable, refusals_of
from parlour.core.game.game import Game

COMMANDS_AND_ROUTES = """account api arcade assets backup beacon bot class classes contracts deploy desk events export health
    host looking mcp moves names notice players projector push records restore rpc scenario simulate standings text
    tournament up verify visits""".split()


def installed() -> list[str]:
    """The name of each game, without loading any."""
    return list(_entry_points())


def game_called(name: str) -> Game[Any]:
    if name not in _entry_points():
        raise BadInput(f"There is no game called {name!r}. The games are: {', '.join(installed())}.")
    loaded = _load(name)
    if isinstance(loaded, str):
        raise Unavailable(loaded)
    return loaded


def where_is(game: Game[Any]) -> str:
    """A game's module and its name there, as `module:name`."""
    return _entry_points()[game.name].value


# A game is pickled and copied by its name.
copyreg.pickle(Game, lambda game: (game_called, (game.name,)))


def catalogue() -> dict[str, Game[Any]]:
    """The games that load."""
    return {name: loaded for name in installed() if isinstance(loaded := _load(name), Game)}


def failures() -> dict[str, str]:
    """For each game that does not load, a sentence that says why."""
    return {name: loaded for name in installed() if isinstance(loaded := _load(name), str)}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """Each game's entry point. Ours come first, so that another package cannot take their names."""
    found: dict[str, EntryPoint] = {}
    for entry in sorted(
        entry_points(group="parlour.games"), key=lambda entry: (not _is_ours(entry), entry.name)
    ):
        key = entry.name if entry.name not in found else f"{entry.name} ({entry.module})"
        found[key] = entry
    return found


def _is_ours(entry: EntryPoint) -> bool:
    return entry.module.startswith("parlour.games.")


@cache
def _load(name: str) -> Game[Any] | str:
    entry = _entry_points()[name]
    try:
        if name != entry.name or name in COMMANDS_AND_ROUTES:
            raise ValueError("that name is taken")
        if not re.fullmatch("[a-z][a-z0-9]{0,31}", name):
            raise ValueError("a name is up to 32 small letters and digits")
        game = entry.load()
        if not isinstance(game, Game) or game.name != name:
            raise TypeError(f"it is not a Game called {name!r}")
        refusals_of(game.contract.package)  # Raises if two of them share a code.
    except (Exception, SystemExit) as error:
        return f"The game {entry.name} did not load from {entry.value}: {type(error).__name__}: {error}"
    return game
