"""Reading a class list, as Canvas, Moodle or a spreadsheet saves it, or as a teacher types it."""

import csv
import io
import re
import unicodedata
from typing import Any, NamedTuple

from parlour.core.errors import BadInput

MOST_STUDENTS = 500
LONGEST = 200
_DELIMITERS = ",;\t|"
_HEADINGS = {
    "name": (
        "student",
        "name",
        "full name",
        "fullname",
        "student name",
        "students",
        "names",
        "pupil",
        "participant",
    ),
    "first": ("first name", "firstname", "given name", "forename", "first"),
    "last": ("last name", "lastname", "surname", "family name", "last"),
    "id": (
        "sis user id",
        "id number",
        "idnumber",
        "student id",
        "student number",
        "student no",
        "user id",
        "id",
        "canvas user id",
        "number",
        "sis login id",
        "login id",
        "username",
        "email address",
        "email",
    ),
    "group": ("group name", "group", "groups", "team", "table"),
}
"""For each thing that is read, its headings, the best first."""
_OF_CANVAS = ("points possible", "student, test", "test student")
"""Rows that Canvas adds to a gradebook."""
_MANGLED_NUMBER = re.compile(r"\d([.,]\d+)?e\+\d+", re.IGNORECASE)
_HOLDS_NOTHING = re.compile(r"""[\s,;|"'=:-]*|"?sep=.*|```\w*""")


class Enrolled(NamedTuple):
    name: str
    id: str = ""
    group: str = ""


class Roster(NamedTuple):
    students: list[Enrolled]
    passed_over: list[str]
    """A sentence for each line that holds something, and no student."""


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read(text: str) -> Roster:
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").rstrip("\x1a")
    tables = [_rows(text, delimiter) for delimiter in _DELIMITERS]
    headed = [
        (len(_columns(row)), -place, rows)
        for rows in tables
        for place, row in enumerate(rows[:20])
        if _is_a_header(row)
    ]
    if headed:
        _, above, rows = max(headed, key=lambda each: each[:2])
        roster = _under_a_header(rows[:-above], rows[-above], rows[1 - above :])
    else:
        roster = Roster([_typed(row) for row in _rows(text, "\t", csv.QUOTE_NONE)], [])
    _check(roster.students)
    return roster


def _rows(text: str, delimiter: str, quoting: Any = csv.QUOTE_MINIMAL) -> list[_Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, quoting=quoting
    )
    try:
        rows = [_Row(reader.line_num, [_tidy(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise BadInput(f"Line {reader.line_num} cannot be read: {error}.") from None
    return [row for row in rows if not _HOLDS_NOTHING.fullmatch("".join(row.cells))]


def _tidy(cell: str) -> str:
    """A cell without odd spaces, and without what makes a spreadsheet keep a number's leading zeros."""
    cell = " ".join(re.sub(r"[\u200b\0]|\x1b\[[\d;]*m", "", cell).split())
    return re.sub(r"""^(?:'(\d+)|="(.*)")$""", lambda found: found[1] or found[2], cell)


def _columns(header: _Row) -> dict[str, list[int]]:
    """The places of the columns that hold each thing, the best first."""
    headings = [re.sub(r"[\W_]+", " ", cell).strip().lower() for cell in header.cells]
    found = {
        thing: [headings.index(each) for each in known if each in headings]
        for thing, known in _HEADINGS.items()
    }
    return {thing: places for thing, places in found.items() if places}


def _is_a_header(row: _Row) -> bool:
    return bool(_columns(row).keys() & {"name", "first", "last"})


def _under_a_header(above: list[_Row], header: _Row, rows: list[_Row]) -> Roster:
    columns = _columns(header)
    roster = Roster([], [_passed_over(row, "is above the header") for row in above])

    def cell(row: _Row, thing: str) -> str:
        cells = [row.cells[place] for place in columns.get(thing, ()) if place < len(row.cells)]
        return next(filter(None, cells), "")

    for row in rows:
        in_parts = f"{cell(row, 'first')} {cell(row, 'last')}".strip()
        name = in_parts if "first" in columns and "last" in columns else cell(row, "name") or in_parts
        has_half_a_name = ("first" in columns) != ("last" in columns)
        if "name" in columns and has_half_a_name:  # Such as "Name" beside "Surname".
            name = " ".join(filter(None, [cell(row, "first"), cell(row, "name"), cell(row, "last")]))
        if len(header.cells) == 1:  # A comma is then part of the name.
            name = ", ".join(filter(None, row.cells))
        elif any(row.cells[len(header.cells) :]):
            raise BadInput(
                f"Line {row.line} has more cells than the header. Put a name that holds a comma in quotes."
            )
        is_a_footnote = not cell(row, "id") and re.match(r"#|total\b|\d", name, re.IGNORECASE)
        if not name or name.lower() in _OF_CANVAS or is_a_footnote or row.cells == header.cells:
            roster.passed_over.append(_passed_over(row, "names no student"))
        else:
            roster.students.append(Enrolled(name, _as_an_id(row, cell(row, "id")), cell(row, "group")))
    return roster


def _typed(row: _Row) -> Enrolled:
    """A line of a list with no header: a name, with perhaps an id before or after it."""
    parts = [
        _tidy(part.strip(' "'))
        for cell in row.cells
        for part in re.split("[,;]", re.sub(r"^(\d{1,3}[.)]|[-*•])\s+", "", cell))
    ]
    ids = [part for part in parts if re.search(r"[\d@]", part) and " " not in part]
    names = [part for part in parts if part and part not in ids]
    if len(ids) > 1 or not 1 <= len(names) <= 2:
        raise BadInput(
            f"Line {row.line} is not a name and an id. Add a header that names the columns, such as: Name,ID,Group"
        )
    return Enrolled(", ".join(names), _as_an_id(row, "".join(ids)))


def _as_an_id(row: _Row, cell: str) -> str:
    if _MANGLED_NUMBER.fullmatch(cell):
        raise BadInput(
            f"Line {row.line}: a spreadsheet has rounded an id to {cell}. Save that column as text."
        )
    return cell


def _passed_over(row: _Row, why: str) -> str:
    return f"Line {row.line} {why}: {' '.join(filter(None, row.cells))[:60]}"


def _check(students: list[Enrolled]) -> None:
    if len(students) > MOST_STUDENTS:
        raise BadInput(f"A class has up to {MOST_STUDENTS} students, and this has {len(students):,}.")
    holders: dict[str, str] = {}
    for student in students:
        if max(map(len, student)) > LONGEST:
            raise BadInput(
                f"{student.name[:40]!r} has a cell of more than {LONGEST} characters. A quote may be left open."
            )
        if student.id in holders:
            raise BadInput(f"{holders[student.id]} and {student.name} have the same id, {student.id}.")
        if student.id:
            holders[student.id] = student.name
