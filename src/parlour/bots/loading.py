"""Finding a strategy by its name or its file, and surviving whatever a file's one does."""

import runpy
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from parlour.core.errors import BadInput, ParlourError
from parlour.core.fields import dump, load
from parlour.core.game.game import Game
from parlour.core.moves import Action
from parlour.core.strategy import Strategy, Turn

LOADING_TIME = 60.0


class StrategyFault(ParlourError):
    """A strategy raised, hung or returned nonsense. The message has its file and line."""


class _Overdue(BaseException):
    """Not an `Exception`, so that a strategy's own handlers let it through."""


def find(game: Game[Any], name: str, time_limit: float = 1.0) -> Strategy[Any]:
    if name.endswith(".py"):
        return _guarded(game, name, time_limit)
    return game.strategy(name)


@cache
def _load(path: str) -> Any:
    if not Path(path).is_file():
        raise BadInput(f"There is no file {path}.")
    try:
        with _watched(path, LOADING_TIME):
            strategy = runpy.run_path(path).get("strategy")
    except StrategyFault as fault:
        raise BadInput(str(fault)) from None
    if not callable(strategy):
        raise BadInput(f"{path} must define `def strategy(turn)`.")
    return strategy


def _guarded(game: Game[Any], path: str, time_limit: float) -> Strategy[Any]:
    theirs = _load(path)
    where = f"{path}:{getattr(getattr(theirs, '__code__', None), 'co_firstlineno', 1)}"

    def strategy(turn: Turn[Any]) -> Action | None:
        own = Turn(turn.room.copy(), turn.me, turn.now, turn.random, turn.memory, game.legal)
        with _watched(path, time_limit):
            action = theirs(own)
        if action is None:
            return None
        if type(action) not in game.rules.actions:
            raise StrategyFault(
                f"{where}: returned a {type(action).__name__}, which is no action of {game.title}."
            )
        try:
            checked: Action = load(type(action), dump(action))
        except (BadInput, TypeError) as error:
            raise StrategyFault(f"{where}: returned a bad {type(action).__name__}. {error}") from None
        return checked

    return strategy


@contextmanager
def _watched(path: str, seconds: float) -> Iterator[None]:
    """What the code prints goes to standard error, and leaves a report readable."""
    try:
        with _alarm(seconds), redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit, _Overdue) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path
        ]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        what = (
            f"took more than {seconds:g} s"
            if isinstance(error, _Overdue)
            else f"{type(error).__name__}: {error}"
        )
        raise StrategyFault(f"{path}:{line}: {what}") from None


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise _Overdue

    if threading.current_thread() is not threading.main_thread():  # Only that thread gets signals.
        yield
        return
    handler = signal.signal(signal.SIGALRM, ring)
    earlier = signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *earlier)
        signal.signal(signal.SIGALRM, handler)
