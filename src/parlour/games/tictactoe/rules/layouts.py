"""A level's layout: the five rules that it must keep, and drawing one."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from parlour.kit import BadInput, Cell

Rows = tuple[str, ...]
Cells = dict[Cell, str]
EMPTY, COVERED, STAR, BOMB, WALL = ".", "?", "*", "B", "#"
SPECIAL = COVERED + STAR + BOMB

FAULTS = {
    1: "Nothing may lie on the last level's cells, or next to them",
    2: "There must be as many X as O, and at least one of each",
    3: "No two X may touch, and no two O",
    4: "A row or a column holds at most one X and one O",
    5: "There must be exactly three stars or bombs",
    6: "Every mark must have a cell of its own, on the board",
    7: "The contract must answer with its author and its layout",
}
MISPLACED, NO_LAYOUT = 6, 7


class Problem(NamedTuple):
    fault: int
    cells: list[Cell]


def cells_of(rows: Sequence[str]) -> Cells:
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != EMPTY}
    if unknown := set(cells.values()) - set("XO" + SPECIAL):
        raise BadInput(f"A layout holds X, O, *, B and dots, not {min(unknown)!r}.")
    return cells


def rows_of(cells: Cells, side: int) -> list[str]:
    return ["".join(cells.get((r, c), EMPTY) for c in range(side)) for r in range(side)]


def covered(cells: Cells) -> Cells:
    return {cell: COVERED if mark in SPECIAL else mark for cell, mark in cells.items()}


@cache
def rim(side: int) -> frozenset[Cell]:
    """The cells that a layout may use."""
    return frozenset(
        cell for cell in product(range(side), range(side)) if min(cell) < 2 or max(cell) >= side - 2
    )


def problems(cells: Cells, side: int) -> Iterator[Problem]:
    """Each broken rule, with the cells that break it, in the order in which the contract looks."""
    if outside := [cell for cell in cells if max(cell) >= side]:
        yield Problem(MISPLACED, outside)
        return
    xs, os = ([cell for cell, mark in cells.items() if mark == letter] for letter in "XO")
    pairs = [*combinations(xs, 2), *combinations(os, 2)]
    if middle := [cell for cell in cells if cell not in rim(side)]:
        yield Problem(1, middle)
    if not xs or len(xs) != len(os):
        yield Problem(2, [])
    if touching := {cell for a, b in pairs if _touch(a, b) for cell in (a, b)}:
        yield Problem(3, sorted(touching))
    if aligned := {cell for a, b in pairs if _in_line(a, b) for cell in (a, b)}:
        yield Problem(4, sorted(aligned))
    if len(special := [cell for cell, mark in cells.items() if mark in SPECIAL]) != 3:
        yield Problem(5, special if len(special) > 3 else [])


def fault(cells: Cells, side: int) -> int:
    """The first broken rule's number, or 0 for a valid layout."""
    return next((problem.fault for problem in problems(cells, side)), 0)


def draw(side: int, random: Random) -> Rows:
    """A valid layout, from sparse to as full as the rules allow."""
    free, placed = random.sample(sorted(rim(side)), len(rim(side))), {}
    cells: Cells = {free.pop(): mark for mark in random.choice(("**B", "**B", "*BB", "***"))}
    for mark in "XO":
        own: list[Cell] = []
        rows, columns = set[int](), set[int]()
        for cell in free:
            if (
                cell[0] not in rows
                and cell[1] not in columns
                and not any(_touch(cell, other) for other in own)
            ):
                own.append(cell)
                rows.add(cell[0])
                columns.add(cell[1])
        free, placed[mark] = [cell for cell in free if cell not in own], own
    each = random.randint(2, min(map(len, placed.values())))
    return tuple(rows_of(cells | {cell: mark for mark, own in placed.items() for cell in own[:each]}, side))


def _touch(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1


def _in_line(a: Cell, b: Cell) -> bool:
    return a[0] == b[0] or a[1] == b[1]
