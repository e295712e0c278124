"""A room as the rules hold it, in a form that an arcade can hand to a client."""

import base64
import hashlib
import io
import pickle
import sys
import zlib
from dataclasses import is_dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from parlour.core.errors import Unavailable
from parlour.core.game.game import Game
from parlour.core.room import R, Room

LARGEST = 64 * 2**20
_CONTAINERS = [("collections", name) for name in ("deque", "Counter", "OrderedDict")]


def packed(room: Room) -> str:
    return base64.b64encode(zlib.compress(pickle.dumps(room, 5), 1)).decode()


def unpacked(game: Game[R], text: str) -> R:
    """Raises `NotPlainData` for a state that names anything but the game's own data classes."""
    content = zlib.decompressobj().decompress(base64.b64decode(text), LARGEST)
    room: R = _DataOnly(io.BytesIO(content), game).load()
    return room


class NotPlainData(Unavailable):
    pass


class _DataOnly(pickle.Unpickler):
    """A pickle can name any function, and a host must not be able to run code on a player's machine."""

    def __init__(self, file: io.BytesIO, game: Game[Any]) -> None:
        super().__init__(file)
        self._homes = (f"{game.contract.package}.", "parlour.core.room.", "parlour.core.crowd.")

    def find_class(self, module: str, name: str) -> Any:
        found = vars(sys.modules[module]).get(name) if module in sys.modules else None
        if (module, name) in _CONTAINERS:
            return found
        is_data = isinstance(found, type) and (is_dataclass(found) or issubclass(found, tuple))
        if is_data and f"{found.__module__}.".startswith(self._homes):
            return found
        raise NotPlainData(
            f"The arcade's state of this room names {name[:40]!r}, which is not the game's data."
        )


@cache
def code_of(game: Game[Any], *more: str) -> str:
    """A hash of the code that a room depends on, and of `more` packages."""
    sources = [
        path
        for package in (game.contract.package, "parlour.core", *more)
        for path in sorted(Path(str(files(package))).rglob("*.py"))
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
