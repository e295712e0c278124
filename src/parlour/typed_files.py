"""Text files as people and their programs save them."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from parlour.core.errors import BadInput

T = TypeVar("T")

LARGEST = 2**20
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1250", "cp932"]


def text_of(content: bytes, name: str) -> str:
    from charset_normalizer import (
        from_bytes,  # Late, since it is slow to import and `--help` has no use for it.
    )

    if len(content) > LARGEST:
        raise BadInput(f"{name} is larger than 1 MB.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{name} is a workbook or a document. Save it as CSV or plain text.")
    text = from_bytes(content, cp_isolation=ENCODINGS, threshold=100).best()
    if text is None:
        raise BadInput(f"{name} is not text. Save it as UTF-8.")
    return str(text)


def read_text(name: str) -> str:
    """A file's text. `-` is standard input."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return text_of(file.read(LARGEST + 1), name)
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}.") from None


def read_with(parse: Callable[[str], T], name: str) -> T:
    """What `parse` makes of a file's text. Its errors name the file."""
    text = read_text(name)
    try:
        return parse(text)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
