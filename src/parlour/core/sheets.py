"""The one writer of sheets that open rightly in a spreadsheet and whose cells stay text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the machine's own code page."""


class Sheet(NamedTuple):
    columns: list[str]
    rows: list[dict[str, Any]]


def as_a_workbook(sheets: Mapping[str, Sheet]) -> bytes:
    """An .xlsx file with a tab for each sheet. There an id keeps its leading zeros, which Excel drops from a CSV."""
    import xlsxwriter

    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as workbook:
        for name, (columns, rows) in sheets.items():
            tab = workbook.add_worksheet(name)
            tab.add_write_handler(
                str, lambda tab, row, column, text, *format: tab.write_string(row, column, text)
            )
            tab.freeze_panes(1, 0)
            for number, cells in enumerate([columns, *([row.get(each) for each in columns] for row in rows)]):
                tab.write_row(number, 0, cells)
    return content.getvalue()


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(columns)
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([_inert(row.get(name, "")) for name in columns] for row in rows)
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
