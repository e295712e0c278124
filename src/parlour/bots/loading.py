"""Loading a strategy from a file, and turning whatever it does wrong into a message with the file and the line."""

import random
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from parlour.bots.limits import LOADING_TIME
from parlour.core.errors import BadInput, ParlourError
from parlour.core.fields import dump, load
from parlour.core.game.game import Game
from parlour.core.moves import Action
from parlour.core.strategy import Strategy, Turn
from parlour.typed_files import read_text

LONGEST_FAULT = 300


class StrategyFault(ParlourError):
    """A strategy raised, hung or returned nonsense. The message has its file and line."""


class _Overdue(BaseException):
    """Ends a turn that has run too long. It is no `Exception`, so that a strategy's own handlers let it through."""


def is_a_file(strategy: object) -> bool:
    return isinstance(strategy, str) and strategy.lower().endswith(".py")


def find(game: Game[Any], strategy: str | Strategy[Any], time_limit: float = 1.0) -> Strategy[Any]:
    """A function, a file's strategy or a built-in one, to run in this process."""
    if callable(strategy):
        return _guarded(game, strategy, time_limit, nullcontext())
    if is_a_file(strategy):
        theirs, imports = _load(strategy)
        return _guarded(game, theirs, time_limit, imports)
    return game.strategy(strategy)


def seed_the_libraries(seed: object) -> None:
    """Seeds the `random` module, and numpy's if it is in use, so that a strategy which draws from them repeats."""
    random.seed(str(seed))
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(random.getrandbits(32))


@cache
def _load(path: str) -> tuple[Any, "_OwnImports"]:
    if not Path(path).is_file():
        raise BadInput(f"There is no file {path}.")
    source, module = read_text(path), ModuleType(f"strategy in {path}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    imports = _OwnImports(Path(path).resolve().parent)
    seed_the_libraries(Path(path).name)
    try:
        with imports, _watched(path, LOADING_TIME):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except StrategyFault as fault:
        raise BadInput(str(fault)) from None
    if not callable(strategy := vars(module).get("strategy")):
        raise BadInput(f"{path} must define `def strategy(turn)`.")
    return strategy, imports


class _OwnImports:
    """While it is entered, the files beside a strategy can be imported. Two strategies may each have a `helper.py`.

    The folder comes last on the path, so that an entry called `random.py` hides no library.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}
        self._is_importable_anyway = str(folder) in sys.path

    def __enter__(self) -> None:
        sys.path.append(str(self._folder))
        sys.modules.update(self._modules)
        self._known = len(sys.modules)

    def __exit__(self, *error: object) -> None:
        sys.path.remove(str(self._folder))
        if len(sys.modules) != self._known and not self._is_importable_anyway:
            self._modules |= {
                name: module for name, module in list(sys.modules.items()) if self._holds(name, module)
            }
        for name in self._modules:
            sys.modules.pop(name, None)

    def _holds(self, name: str, module: ModuleType) -> bool:
        """Whether a module was imported from the folder."""
        about = getattr(module, "__dict__", {})
        found_at = about.get("__file__") or next(iter(about.get("__path__") or [""]))
        top = name.partition(".")[0]
        return any(Path(found_at).is_relative_to(self._folder / each) for each in (top, f"{top}.py"))


def _guarded(
    game: Game[Any], theirs: Strategy[Any], time_limit: float, imports: AbstractContextManager[None]
) -> Strategy[Any]:
    code = getattr(theirs, "__code__", None)
    path = code.co_filename if code else type(theirs).__name__
    where = f"{path}:{code.co_firstlineno if code else 1}"

    def strategy(turn: Turn[Any]) -> Action | None:
        own = replace(turn, room=turn.room.copy(), names=dict(turn.names))
        game.rules.fill_in(own.room, own.now)
        with imports, _watched(path, time_limit):
            action = theirs(own)
        if action is None:
            return None
        if type(action) not in game.rules.actions:
            raise StrategyFault(
                f"{where}: returned a {type(action).__name__}, which is no action of {game.title}."
            )
        try:
            checked: Action = load(type(action), dump(action), turn.player, turn.now)
        except (BadInput, TypeError) as error:
            raise StrategyFault(f"{where}: returned a bad {type(action).__name__}. {error}") from None
        return checked

    return strategy


@contextmanager
def _watched(path: str, seconds: float) -> Iterator[None]:
    """Runs a strategy's code, and names any fault. What it prints goes to standard error, to leave a report readable."""
    try:
        with _alarm(seconds), redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit, _Overdue) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path
        ]
        line = lines[-1] if lines else getattr(error, "lineno", None) or 1
        raise StrategyFault(f"{path}:{line}: {_what_went_wrong(error, seconds)[:LONGEST_FAULT]}") from None


def _what_went_wrong(error: BaseException, seconds: float) -> str:
    if isinstance(error, _Overdue):
        return f"took more than {seconds:g} s"
    if isinstance(error, MemoryError):
        return "ran out of memory"
    if isinstance(error, EOFError):
        return f"EOFError: {error}. A strategy has no input to read."
    return f"{type(error).__name__}: {error}"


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
