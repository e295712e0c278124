"""An arcade's data folder: who may use it, and what makes its chain its own."""

import fcntl
import os
import secrets
import time
from importlib.metadata import version
from pathlib import Path

from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json, keccak
from parlour.embedded import anvil
from parlour.storage.failures import Damaged, explained
from parlour.storage.json_files import read_json, write_json

FORMAT = 2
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
        self.identity = path / "arcade.json"
        with explained(path):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = os.open(path, os.O_RDONLY)
        try:
            self._take_lock()
            self._read(self._stored() if self.identity.exists() else self._create_identity())
        except BaseException:
            self.close()
            raise

    def secret(self, purpose: str) -> bytes:
        return keccak(self._secret + purpose.encode())

    @property
    def desk_secret(self) -> str:
        return _desk_secret(self._secret)

    def key(self, purpose: str) -> Key:
        return Key(self.secret(purpose))

    def keep(self, deployment: Deployment) -> None:
        write_json(self.identity, self._stored() | {"format": FORMAT, "deployment": deployment.as_json()})
        self.deployment = deployment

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

    def _stored(self) -> Json:
        return read_json(self.identity, FORMAT)

    def _create_identity(self) -> Json:
        if self.journal.exists():
            raise Damaged(self.path, f"{self.identity.name} is missing")
        identity = {
            "format": FORMAT,
            "made_by": {"parlour": version("parlour"), "anvil": anvil.VERSION},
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
            stored = identity["deployment"]
            self.deployment = Deployment.from_json(stored) if stored else None
        except (KeyError, ValueError, TypeError) as error:
            raise Damaged(self.identity, f"cannot read {error}") from error


def note_the_address(data: Path, url: str) -> None:
    """So that `parlour host` can ask a running arcade how it is."""
    with explained(data / "address"):
        (data / "address").write_text(url)


def address_if_running(data: Path) -> str | None:
    folder = os.open(data, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return (data / "address").read_text() if (data / "address").exists() else ""
    finally:
        os.close(folder)
    return None


def desk_secret_of(data: Path) -> str:
    """It takes no lock."""
    return _desk_secret(bytes.fromhex(read_json(data / "arcade.json", FORMAT)["secret"]))


def _desk_secret(secret: bytes) -> str:
    return keccak(secret + b"desk").hex()[:40]


def require_an_arcade(data: Path) -> None:
    if not (data / "arcade.json").exists():
        raise BadInput(f"There is no arcade in {data}. Give its folder with --data.")
