"""Named keys, kept under `PARLOUR_HOME`."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import platformdirs

from parlour.chain.keys import Key
from parlour.core.errors import BadInput
from parlour.core.names import check_name, folded
from parlour.core.types import Address, Json
from parlour.storage.failures import Damaged
from parlour.storage.json_files import read_json, write_json

FORMAT = 1


def home() -> Path:
    return Path(os.environ.get("PARLOUR_HOME") or platformdirs.user_data_path("parlour"))


class SavedKey(NamedTuple):
    key: Key
    # Of a session key: whom it plays for, their seed, and where.
    player: Address | None = None
    seed: bytes | None = None
    deployment: str | None = None


def find(name: str) -> SavedKey | None:
    path = _path(name)
    return _read(path)[1] if path.exists() else None


def save(name: str, kept: SavedKey) -> SavedKey:
    """Never replaces a key. Returns the one that the name has now."""
    stored: Json = {"format": FORMAT, "name": name, "secret": kept.key.secret.hex()}
    if kept.player and kept.seed:
        stored["session"] = {"player": kept.player, "seed": kept.seed.hex(), "deployment": kept.deployment}
    write_json(_path(name), stored, replace=False)
    return _read(_path(name))[1]


def all_keys() -> dict[str, SavedKey]:
    return dict(_read(path) for path in sorted((home() / "keys").glob("*.json")))


def _read(path: Path) -> tuple[str, SavedKey]:
    stored = read_json(path, FORMAT)
    try:
        key, session = Key.parse(stored["secret"]), stored.get("session")
        if not session:
            return stored["name"], SavedKey(key)
        seed = bytes.fromhex(session["seed"])
        return stored["name"], SavedKey(key, session["player"], seed, session["deployment"])
    except (KeyError, AttributeError, TypeError, ValueError, BadInput) as error:
        raise Damaged(path, "it holds no key") from error


def _path(name: str) -> Path:
    check_name(name)
    stem = "".join(letter if letter.isalnum() else quote(letter, safe="") for letter in folded(name))
    return home() / "keys" / f"{stem}.json"
