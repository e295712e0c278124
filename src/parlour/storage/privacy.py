"""Keeping a machine's other users out of a file or a folder."""

import stat
from pathlib import Path

_FOR_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def close_to_others(path: Path) -> None:
    """Takes away every permission but the owner's."""
    if path.exists() and (mode := path.stat().st_mode) & _FOR_OTHERS:
        path.chmod(stat.S_IMODE(mode) & ~_FOR_OTHERS)
