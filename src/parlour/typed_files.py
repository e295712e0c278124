"""Text files as people and their programs save them."""

import codecs
import sys
from pathlib import Path

from parlour.core.errors import BadInput

LARGEST = 2**20


def decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def read_text(name: str) -> str:
    """`-` is standard input."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise BadInput(f"{name} is larger than 1 MB.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{name} is a workbook or a document. Save it as CSV or plain text.")
    return decode(content)
