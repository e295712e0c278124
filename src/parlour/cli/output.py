"""Printing. Players choose some of the text, so none of it may drive the terminal."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from parlour.core.errors import BadInput
from parlour.core.names import JOINERS
from parlour.core.wording import inert_cell


def inert(text: str) -> str:
    return "".join(
        letter if letter.isprintable() or letter in "\n" + JOINERS else ascii(letter)[1:-1] for letter in text
    )


def say(text: str) -> None:
    print(inert(text), flush=True)


def complain(text: str) -> None:
    print(inert(text), file=sys.stderr, flush=True)


def answer(as_json: bool, data: Any, text: str) -> None:
    say(json.dumps(data) if as_json else text)


def say_as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [columns, *([_cell(row[name]) for name in columns] for row in rows)]
    )
    say(text.getvalue().rstrip("\n"))


def _cell(value: Any) -> Any:
    return inert_cell(value) if isinstance(value, str) else value


def write_file(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
