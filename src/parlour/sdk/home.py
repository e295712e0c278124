"""Named keys, kept under `PARLOUR_HOME`."""

import os
from pathlib import Path
from urllib.parse import quote

import platformdirs

from parlour.chain.keys import Key
from parlour.core.errors import BadInput
from parlour.core.names import check_name, folded
from parlour.core.types import Json
from parlour.storage import Damaged, read_json, write_json

FORMAT = 1


def home() -> Path:
    return Path(os.environ.get("PARLOUR_HOME") or platformdirs.user_data_path("parlour"))


def find_key(name: str) -> Key | None:
    path = _path(name)
    return _read(path)[1] if path.exists() else None


def save_key(name: str, key: Key) -> Key:
    """Never replaces a key. Returns the one that the name has now."""
    stored: Json = {"format": FORMAT, "name": name, "secret": key.secret.hex()}
    write_json(_path(name), stored, replace=False)
    return _read(_path(name))[1]


def all_keys() -> dict[str, Key]:
    return dict(_read(path) for path in sorted((home() / "keys").glob("*.json")))


def _read(path: Path) -> tuple[str, Key]:
    stored = read_json(path, FORMAT)
    try:
        return stored["name"], Key.parse(stored["secret"])
    except (KeyError, AttributeError, BadInput) as error:
        raise Damaged(path, "it holds no key") from error


def _path(name: str) -> Path:
    check_name(name)
    stem = "".join(letter if letter.isalnum() else quote(letter, safe="") for letter in folded(name))
    return home() / "keys" / f"{stem}.json"
