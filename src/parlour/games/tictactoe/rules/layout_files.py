"""Layouts as people type them, and as spreadsheets save them."""

import csv
import re

from parlour.games.tictactoe.rules.layouts import BOMB, EMPTY, STAR
from parlour.kit import BadInput

SIDES = (9, 15)
TITLE_LINES = 5
LONGEST_LINE = 10_000
_SPELLINGS = {"X": "X\u00d7❌", "O": "O⭕", STAR: "*⭐★☆🌟", BOMB: "B💣", EMPTY: ".-_·⬜"}
_MARKS = {spelling: mark for mark, spellings in _SPELLINGS.items() for spelling in spellings}
_IGNORED = re.compile(r"""[\s,;|"'\[\]\ufe0f\ufeff\u200b\u2018\u2019\u201c\u201d]""")


def parse(text: str) -> list[str]:
    """A layout's rows. A title may stand above them, and a spreadsheet's empty rows and columns may follow."""
    lines = [
        (n, line) for n, line in enumerate(text.replace("…", "...").splitlines(), 1) if not _is_remark(line)
    ]
    titles = [place for place, (_, line) in enumerate(lines[:TITLE_LINES]) if _is_a_title(line)]
    if titles and all(_holds_no_mark(line) for _, line in lines[: titles[-1]]):
        lines = lines[titles[-1] + 1 :]
    # A spreadsheet leaves an empty cell blank, so there the separators count, and a row of them is a row.
    gridded = not any(EMPTY in line for _, line in lines)
    rows = [(n, row) for n, line in lines if (row := _row(n, line, gridded))]
    if gridded and rows:
        rows = _without_padding(rows)
    side = len(rows)
    if side not in SIDES:
        raise BadInput(f"a layout has 9 rows for level 2, or 15 for level 3, and this has {side}.")
    for number, row in rows:
        if len(row) != side:
            raise BadInput(
                f"line {number} has {len(row)} cells, and should have {side}. Write an empty cell as a dot."
            )
    return [row for _, row in rows]


def _is_remark(line: str) -> bool:
    return line.lstrip(' \t"\ufeff').lower().startswith(("#", "sep=", "```"))


def _is_a_title(line: str) -> bool:
    """Whether a line has words, and is not a row with a remark beside it. One mistyped mark does not make a word."""
    if any(cell.strip().upper() in _MARKS for cell in re.split("[,;\t]", line)):
        return False
    return len(re.findall(r"[^\W\d_XOB]", line.upper())) >= 3 and bool(re.search(r"[^\W\d_]{3}", line))


def _holds_no_mark(line: str) -> bool:
    return _is_a_title(line) or not _IGNORED.sub("", line)


def _without_padding(rows: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The rows without the blank ones, and the blank columns, that lie outside the board."""
    width = min(len(row) for _, row in rows)
    side = max((each for each in SIDES if each <= min(len(rows), width)), default=0)
    if not side:
        return rows
    starts = [
        start
        for start in range(len(rows) - side + 1)
        if not any(row.strip(EMPTY) for _, row in rows[:start] + rows[start + side :])
    ]
    has_spare_columns = width > side and all(row.startswith(EMPTY) for _, row in rows)
    if len(starts) > 1 or has_spare_columns:
        raise BadInput(
            "blank cells lie on both sides of the marks, so it is not clear where the board is. Write its empty cells as dots."
        )
    board = rows[starts[0] : starts[0] + side] if starts else rows
    return [(number, row[:side] + row[side:].rstrip(EMPTY)) for number, row in board]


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
