"""Printing. Players choose some of the text, so none of it may drive the terminal."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from parlour.core.errors import BadInput
from parlour.core.names import unseen_in
from parlour.core.sheets import BYTE_ORDER_MARK, as_csv


def inert(text: str) -> str:
    """Text in which each control or invisible character, but for a line's end, is spelt out."""
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    unseen = unseen_in(text)
    return "".join(
        ascii(letter)[1:-1] if place in unseen and letter != "\n" else letter
        for place, letter in enumerate(text)
    )


def say(text: str) -> None:
    print(inert(text), flush=True)


def complain(text: str) -> None:
    print(inert(text), file=sys.stderr, flush=True)


def answer(as_json: bool, data: Any, text: str) -> None:
    say(json.dumps(data) if as_json else text)


def say_as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    say_a_sheet(as_csv(columns, rows))


def say_a_sheet(sheet: str) -> None:
    """Prints CSV. What goes to a file or a program is UTF-8 with its mark, whatever the terminal's encoding is."""
    text = inert(sheet.removeprefix(BYTE_ORDER_MARK))
    if sys.stdout.isatty():
        print(text, end="", flush=True)
    else:
        sys.stdout.buffer.write((BYTE_ORDER_MARK + text).encode())
        sys.stdout.flush()


def write_file(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
