"""An arcade's data folder: who may use it, and what makes its chain its own."""

import fcntl
import os
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json, keccak
from parlour.embedded import anvil
from parlour.storage.failures import Damaged, explained
from parlour.storage.json_files import read_json, write_json
from parlour.storage.privacy import close_to_others

FORMAT = 3
RELEASE = version("parlour")
LAST_BACKUP = "last-backup"
"""An empty file, whose time says when that was."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.deployment: Deployment | None = None
        self.journal = path / "journal.sqlite"
        self.records = path / "records.sqlite"
        self.index = path / "index.sqlite"
        self.spending = path / "spending.sqlite"
        self.notices = path / "notices.sqlite"
        self.identity = path / "arcade.json"
        with explained(path):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = os.open(path, os.O_RDONLY)
        try:
            self._take_lock()
            self._close_to_others()
            self._read(self._stored() if self.identity.exists() else self._create_identity())
        except BaseException:
            self.close()
            raise

    def secret(self, purpose: str) -> bytes:
        return _derived(self._secret, purpose)

    def desk_secret(self, salt: str) -> str:
        return _desk_secret(self._secret, salt)

    def key(self, purpose: str) -> Key:
        return Key(self.secret(purpose))

    def keep(self, deployment: Deployment) -> None:
        write_json(self.identity, self._stored() | {"deployment": deployment.as_json()})
        self.deployment = deployment

    def note_the_upgrade(self) -> None:
        """Marks the folder as this release's. Earlier ones refuse it from then on."""
        write_json(self.identity, self._stored() | {"format": FORMAT, "release": RELEASE})
        self.release: str | None = RELEASE

    def serve(self, deployment: Deployment) -> None:
        """Ties the folder to its one deployment, whose id its names and messages are signed for."""
        if self.deployment is None and not self.journal.exists():
            self.keep(deployment)
        elif not self.deployment or self.deployment.id != deployment.id:
            raise BadInput(f"{self.path} belongs to another deployment. Give this one its own --data.")

    def close(self) -> None:
        os.close(self._lock)

    def _take_lock(self) -> None:
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Unavailable(
                f"Another arcade is already running on {self.path}. Stop it, or give this one its own --data."
            ) from None

    def _close_to_others(self) -> None:
        with explained(self.path):
            if self.path.stat().st_mode & stat.S_ISVTX:
                raise BadInput(f"All users share {self.path}. Give --data a folder of the arcade's own.")
            for path in (self.path, self.identity, *self.path.glob("*.sqlite*")):
                close_to_others(path)

    def _stored(self) -> Json:
        return read_json(self.identity, FORMAT)

    def _create_identity(self) -> Json:
        if self.journal.exists():
            raise Damaged(self.path, f"{self.identity.name} is missing")
        identity = {
            "format": FORMAT,
            "release": RELEASE,
            "made_by": {"parlour": RELEASE, "anvil": anvil.VERSION},
            "chain_id": 2**30 + secrets.randbelow(2**30),
            "genesis_time": int(time.time()),
            "secret": secrets.token_hex(32),
            "deployment": None,
        }
        write_json(self.identity, identity)
        return identity

    def _read(self, identity: Json) -> None:
        try:
            self.genesis = anvil.Genesis(int(identity["chain_id"]), int(identity["genesis_time"]))
            self._secret = bytes.fromhex(identity["secret"])
            self.copy: str = identity.get("copy", "")
            """Each backup has its own, by which a client knows that the arcade has gone back to one."""
            self.release = identity.get("release")
            """The last to have run it. Formats 1 and 2 do not say."""
            stored = identity["deployment"]
            self.deployment = Deployment.from_json(stored) if stored else None
        except (KeyError, ValueError, TypeError) as error:
            raise Damaged(self.identity, f"cannot read {error}") from error


class Addresses(NamedTuple):
    """Where an arcade listens."""

    own: str
    shared: list[str]
    """For other devices, the likeliest first."""


def note_the_addresses(data: Path, addresses: Addresses) -> None:
    """Writes down where the arcade listens, for `parlour host`."""
    with explained(data / "address"):
        (data / "address").write_text("\n".join([addresses.own, *addresses.shared]))
        close_to_others(data / "address")


def last_addresses(data: Path) -> Addresses | None:
    lines = (data / "address").read_text().split() if (data / "address").exists() else []
    return Addresses(lines[0], lines[1:]) if lines else None


def is_running(data: Path) -> bool:
    with kept_stopped(data) as is_stopped:
        return not is_stopped


@contextmanager
def kept_stopped(data: Path) -> Iterator[bool]:
    """Gives whether the arcade is stopped and, if it is, keeps it from starting meanwhile."""
    folder = os.open(data, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_SH | fcntl.LOCK_NB)
            is_stopped = True
        except BlockingIOError:
            is_stopped = False
        yield is_stopped
    finally:
        os.close(folder)


def secret_of(data: Path) -> str:
    """The secret that an arcade and its backups share, read without taking the folder's lock."""
    return str(read_json(data / "arcade.json", FORMAT).get("secret"))


def desk_secret_of(data: Path, salt: str) -> str:
    return _desk_secret(bytes.fromhex(secret_of(data)), salt)


def secret_of_commands(data: Path) -> str:
    """What `parlour host` shows to a running arcade. It is in no link, so only those who can read the folder have it."""
    return _derived(bytes.fromhex(secret_of(data)), "commands").hex()


def require_an_arcade(data: Path) -> None:
    if not (data / "arcade.json").exists():
        raise BadInput(f"There is no arcade in {data}. Give its folder with --data.")


def _derived(folders_secret: bytes, purpose: str) -> bytes:
    return keccak(folders_secret + purpose.encode())


def _desk_secret(folders_secret: bytes, salt: str) -> str:
    return _derived(folders_secret, f"desk{salt}").hex()[:40]
