"""Layouts as people type them, and as spreadsheets save them."""

import csv
import re

from parlour.games.tictactoe.rules.layouts import BOMB, EMPTY, STAR
from parlour.kit import BadInput

LONGEST_LINE = 10_000
_SPELLINGS = {"X": "X\u00d7❌", "O": "O⭕", STAR: "*⭐★☆🌟", BOMB: "B💣", EMPTY: ".-_·⬜"}
_MARKS = {spelling: mark for mark, spellings in _SPELLINGS.items() for spelling in spellings}
_IGNORED = re.compile(r"""[\s,;|"'\[\]\ufe0f\ufeff\u200b\u2018\u2019\u201c\u201d]""")


def parse(text: str) -> list[str]:
    lines = [
        (n, line) for n, line in enumerate(text.replace("…", "...").splitlines(), 1) if not _is_remark(line)
    ]
    # A spreadsheet leaves an empty cell blank, so there the separators count, and a row of them is a row.
    gridded = not any(EMPTY in line for _, line in lines)
    rows = [(n, row) for n, line in lines if (row := _row(n, line, gridded))]
    side = len(rows)
    if side not in (9, 15):
        raise BadInput(f"a layout has 9 rows for level 2, or 15 for level 3, and this has {side}.")
    for number, row in rows:
        if len(row) != side:
            raise BadInput(
                f"line {number} has {len(row)} cells, and should have {side}. Write an empty cell as a dot."
            )
    return [row for _, row in rows]


def _is_remark(line: str) -> bool:
    return line.lstrip(' \t"').lower().startswith(("#", "sep=", "```"))


def _row(number: int, line: str, gridded: bool) -> str:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"line {number} is longer than {LONGEST_LINE:,} characters.")
    if gridded and (separator := re.search("[,;\t]", line)):
        (cells,) = csv.reader([line], delimiter=separator[0])
        line = "".join(_IGNORED.sub("", cell) or EMPTY for cell in cells)
    typed = _IGNORED.sub("", line).upper()
    if unknown := [letter for letter in typed if letter not in _MARKS]:
        raise BadInput(
            f"line {number} has {unknown[0]!r}. A cell is X, O, * or ⭐, B or 💣, or a dot. Start a remark with #."
        )
    return "".join(_MARKS[letter] for letter in typed)
