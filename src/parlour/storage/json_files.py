"""Small files that are written whole."""

import json
import os
import tempfile
from pathlib import Path

from parlour.core.types import Json
from parlour.storage.failures import Damaged, TooNew, explained


def read_json(path: Path, version: int) -> Json:
    with explained(path):
        content = path.read_bytes()
    try:
        data: Json = json.loads(content)
        if data["format"] > version:
            raise TooNew(path, data["format"], version)
    except (ValueError, KeyError, TypeError) as error:
        raise Damaged(path, "it is not Parlour's JSON") from error
    return data


def write_json(path: Path, data: Json, *, replace: bool = True) -> None:
    """Writes a file whole or not at all, for its owner's eyes only. Without `replace`, one that exists stays."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "w") as draft:
                json.dump(data, draft, indent=2)
                draft.flush()
                os.fsync(handle)
            (os.replace if replace else os.link)(name, path)
        except FileExistsError:
            pass
        finally:
            Path(name).unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
