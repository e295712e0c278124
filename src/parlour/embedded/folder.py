"""An arcade's data folder: who may use it, and what makes its chain its own."""

import fcntl
import os
import secrets
import sqlite3
import tempfile
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json, keccak
from parlour.embedded import anvil
from parlour.storage import Damaged, explained, read_json, write_json

FORMAT = 2


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.deployment: Deployment | None = None
        self.journal = path / "journal.sqlite"
        self.records = path / "records.sqlite"
        self.index = path / "index.sqlite"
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
            stored = identity["deployment"]
            self.deployment = Deployment.from_json(stored) if stored else None
        except (KeyError, ValueError, TypeError) as error:
            raise Damaged(self.identity, f"cannot read {error}") from error


def copy_folder(source: Path, target: Path) -> None:
    """Takes no lock, since SQLite gives a whole copy of a file that is in use. The index is left to rebuild."""
    if not (source / "arcade.json").exists():
        raise BadInput(f"There is no arcade in {source}. Give its folder with --data.")
    if target.exists():
        raise BadInput(f"{target} exists. A backup goes in a new folder.")
    identity = read_json(source / "arcade.json", FORMAT)
    with explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / "arcade"
            draft.mkdir(mode=0o700)
            # Records first, so that none is about a room that the journal's copy lacks.
            for name in filter(lambda name: (source / name).exists(), ("records.sqlite", "journal.sqlite")):
                with (
                    closing(sqlite3.connect(source / name)) as original,
                    closing(sqlite3.connect(draft / name)) as copy,
                ):
                    original.backup(copy)
            write_json(draft / "arcade.json", identity)
            draft.rename(target)
