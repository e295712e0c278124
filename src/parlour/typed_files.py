"""Text files as people and their programs save them."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from parlour.core.errors import BadInput

T = TypeVar("T")

LARGEST = 2**20
UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
CODE_PAGES = ["cp1252", "cp1250", "cp932"]


def text_of(content: bytes, name: str) -> str:
    import charset_normalizer  # Late, since it is slow to import and `--help` has no use for it.

    if len(content) > LARGEST:
        raise BadInput(f"{name} is larger than 1 MB.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{name} is a workbook or a document. Save it as CSV or plain text.")
    guesses = charset_normalizer.from_bytes(content, cp_isolation=UNICODE + CODE_PAGES, threshold=100)
    text = guesses.best()
    if text is None:
        raise BadInput(f"{name} is not text. Save it as UTF-8.")
    # Short names in UTF-8 can pass for Shift JIS, but a code page's text is hardly ever valid UTF-8.
    is_utf_8 = text.encoding in CODE_PAGES and any(guess.encoding == "utf_8" for guess in guesses)
    return str(guesses["utf_8"] if is_utf_8 else text)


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
