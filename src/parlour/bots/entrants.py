"""The entrants that a list of files, folders and built-in names stands for."""

import re
from collections.abc import Sequence
from pathlib import Path

from parlour.bots.loading import is_a_file
from parlour.core.errors import BadInput
from parlour.typed_files import read_text

MOST = 1000


def entrants_in(given: Sequence[str]) -> list[str]:
    entrants: list[str] = []
    for each in given:
        if Path(each).is_dir():
            entrants += _of_a_folder(Path(each))
        elif is_a_file(each) and not Path(each).exists():
            raise BadInput(f"There is no file {each}.")
        else:
            entrants.append(each)
    if len(entrants) > MOST:
        raise BadInput(f"A tournament takes up to {MOST:,} entrants, and these are {len(entrants):,}.")
    return list(dict.fromkeys(entrants))


def _of_a_folder(folder: Path) -> list[str]:
    """A folder's `.py` files at any depth, but for hidden ones and those that are there only to be imported."""
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if is_a_file(path.name)
        and not any(part.startswith((".", "_")) for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise BadInput(f"{folder} holds no .py file.")
    if len(files) > MOST:
        return list(map(str, files))
    sources = {path: _source(path) for path in files}
    imported = {
        path.with_name(f"{module}.py")
        for path, source in sources.items()
        for module in re.findall(r"^\s*(?:from|import)\s+(\w+)", source, re.MULTILINE)
    }
    return [
        str(path)
        for path, source in sources.items()
        if path not in imported or re.search(r"^(def )?strategy\b", source, re.MULTILINE)
    ]


def _source(path: Path) -> str:
    try:
        return read_text(str(path))
    except BadInput:  # Loading it says what is wrong.
        return ""
