"""The one writer of CSV, for sheets that open rightly in a spreadsheet and whose cells stay text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the machine's own code page."""


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(columns)
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([_inert(row[name]) for name in columns] for row in rows)
    return BYTE_ORDER_MARK + text.getvalue()


def _inert(cell: Any) -> Any:
    """A cell with an apostrophe before whatever could start a formula.

    A spreadsheet that expects semicolons or tabs starts a new cell after each, even between quotes.
    """
    if not isinstance(cell, str):
        return cell
    return "".join(
        f"'{part}" if _starts_a_formula(part) else part for part in re.split(r"(?<=[;\t\r\n])", cell)
    )


def _starts_a_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
