"""Named keys, kept under `PARLOUR_HOME`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import platformdirs

from parlour.chain.keys import Key
from parlour.core.errors import BadInput
from parlour.core.names import LONGEST, check_name, folded
from parlour.core.types import Address, Json
from parlour.storage.failures import Damaged
from parlour.storage.json_files import read_json, write_json

FORMAT = 2
"""Of a session key's file. A player's own key is still written in format 1."""


def home() -> Path:
    return Path(os.environ.get("PARLOUR_HOME") or platformdirs.user_data_path("parlour"))


def outbox_of(deployment: str, key: Address) -> Path:
    return home() / "moves" / f"{deployment.replace(':', '-')}-{key}.json"


class Session(NamedTuple):
    """What a session key knows besides itself."""

    player: Address
    deployment: str
    secrets: Mapping[str, str]
    """Those of the player's that its rooms need."""
    seed: bytes | None = None
    """Format 1 gave a session key the player's seed, and so all their secrets."""


class SavedKey(NamedTuple):
    key: Key
    session: Session | None = None


def find(name: str) -> SavedKey | None:
    path = _path(name)
    return _read(path)[1] if path.exists() else None


def save(name: str, kept: SavedKey) -> SavedKey:
    """Keeps a key under a name, and returns the key that the name has now. It renews a session, and never replaces a key."""
    stored: Json = {"format": 1, "name": name, "secret": kept.key.secret.hex()}
    if kept.session:
        player, deployment, secrets, _ = kept.session
        stored |= {
            "format": FORMAT,
            "session": {"player": player, "deployment": deployment, "secrets": secrets},
        }
    earlier = find(name)
    if earlier is None:  # A key that is kept may have a name from before the present rules.
        check_name(name)
    is_a_renewal = bool(
        kept.session and earlier and earlier.session and earlier.key.address == kept.key.address
    )
    write_json(_path(name), stored, replace=is_a_renewal)
    return _read(_path(name))[1]


def warning_about(name: str, kept: SavedKey) -> str | None:
    """What a player should know of a session key that was made by an earlier release."""
    if not kept.session or not kept.session.seed:
        return None
    return (
        f"The session key {name} was made by an earlier release, and its file holds its player's seed. Whoever has "
        "the file can read that player's private messages, secret points and covered cells in every room, and can "
        "write in their name, even after a revoke. Make it again with `parlour account session`, which takes the "
        "seed out. If others have had the file, only a new player's key is safe from them."
    )


def all_keys() -> dict[str, SavedKey]:
    return dict(_read(path) for path in sorted((home() / "keys").glob("*.json")))


def _read(path: Path) -> tuple[str, SavedKey]:
    stored = read_json(path, FORMAT)
    try:
        key, session = Key.parse(stored["secret"]), stored.get("session")
        if not session:
            return stored["name"], SavedKey(key)
        seed = bytes.fromhex(session["seed"]) if stored["format"] == 1 else None
        secrets = dict(session.get("secrets", {}))
        return stored["name"], SavedKey(key, Session(session["player"], session["deployment"], secrets, seed))
    except (KeyError, AttributeError, TypeError, ValueError, BadInput) as error:
        raise Damaged(path, "it holds no key") from error


def _path(name: str) -> Path:
    if not 1 <= len(name) <= LONGEST:
        raise BadInput(f"A name has 1 to {LONGEST} characters.")
    stem = "".join(letter if letter.isalnum() else quote(letter, safe="") for letter in folded(name))
    return home() / "keys" / f"{stem}.json"
