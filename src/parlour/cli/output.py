"""Printing. Players choose some of the text, so none of it may drive the terminal."""

import json
import sys
from typing import Any


def inert(text: str) -> str:
    return "".join(
        letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in text
    )


def say(text: str) -> None:
    print(inert(text), flush=True)


def complain(text: str) -> None:
    print(inert(text), file=sys.stderr, flush=True)


def answer(as_json: bool, data: Any, text: str) -> None:
    say(json.dumps(data) if as_json else text)
