"""Folded rooms that are kept on this machine, so that the next command need not fold a long room again."""

import hashlib
import os
import pickle
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from parlour.core.game.game import Game
from parlour.sdk.home import home


@cache
def code_of(game: Game[Any], *more: str) -> str:
    """A hash of the code that a folded room depends on, and of `more` packages."""
    sources = [
        path
        for package in (game.contract.package, "parlour.core", *more)
        for path in sorted(Path(str(files(package))).rglob("*.py"))
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


class Checkpoints:
    """A deployment's folded rooms. They are only a cache, so one that cannot be written or read is done without."""

    def __init__(self, deployment_id: str) -> None:
        self._folder = home() / "rooms" / hashlib.sha256(deployment_id.encode()).hexdigest()[:16]

    def load(self, game: Game[Any], id: int) -> Any:
        """What was saved by the same code, or `None`."""
        with suppress(Exception), (self._folder / f"{game.name}-{id}").open("rb") as file:
            if pickle.load(file) == code_of(game, __package__):
                return pickle.load(file)
        return None

    def save(self, game: Game[Any], id: int, state: object) -> None:
        draft = self._folder / f"draft-{os.getpid()}"
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_bytes(pickle.dumps(code_of(game, __package__)) + pickle.dumps(state))
            draft.replace(self._folder / f"{game.name}-{id}")
