"""Reading a board for threats. A set of cells is an integer here, which makes a search quick."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Self

from parlour.games.tictactoe.rules.match import DIRECTIONS, FRESH_MARKS_TO_WIN, OTHER, Match
from parlour.kit import Cell


def cell_of(bit: int) -> Cell:
    return divmod(bit.bit_length() - 1, 16)


def bits(cells: int) -> Iterator[int]:
    while cells:
        yield cells & -cells
        cells &= cells - 1


@cache
def _all_lines(side: int, length: int) -> list[int]:
    return [
        sum(1 << 16 * (r + n * down) + c + n * across for n in range(length))
        for r, c, (down, across) in product(range(side), range(side), DIRECTIONS)
        if r + (length - 1) * down < side and 0 <= c + (length - 1) * across < side
    ]


@dataclass(frozen=True)
class Position:
    """For the side to move and for the other: the cells still missing from each line that could win."""

    mine: list[int]
    theirs: list[int]

    @classmethod
    def of(cls, match: Match) -> Self:
        length, fresh = match.settings.lines[match.level - 1], set(match.fresh)

        def gaps(mark: str) -> list[int]:
            own = sum(1 << 16 * r + c for (r, c), held in match.board.items() if held == mark)
            old = sum(
                1 << 16 * r + c
                for (r, c), held in match.board.items()
                if held == mark and (r, c) not in fresh
            )
            shut = sum(1 << 16 * r + c for r, c in match.board) & ~own
            lines = (line for line in _all_lines(match.side, length) if not line & shut)
            return [line & ~own for line in lines if (line & ~old).bit_count() >= FRESH_MARKS_TO_WIN]

        return cls(gaps(match.turn), gaps(OTHER[match.turn]))

    def after(self, cell: int) -> "Position":
        return Position([gap for gap in self.theirs if not gap & cell], [gap & ~cell for gap in self.mine])

    def passed(self) -> "Position":
        return Position(self.theirs, self.mine)

    def wins(self) -> list[int]:
        return sorted({gap for gap in self.mine if gap.bit_count() == 1})

    def threats(self) -> dict[int, set[int]]:
        """Each move that threatens to win, and the cells on which it then would."""
        threats = defaultdict(set)
        for gap in self.mine:
            if gap.bit_count() == 2:
                for cell in bits(gap):
                    threats[cell].add(gap ^ cell)
        return threats

    def forks(self) -> list[int]:
        return [cell for cell, wins in self.threats().items() if len(wins) > 1]

    def promise(self, defence: float = 0.8) -> dict[int, float]:
        """How much each cell does for the mover's lines, and against the other's."""
        promise: dict[int, float] = defaultdict(float)
        for gaps, care in ((self.mine, 1.0), (self.theirs, defence)):
            for gap in gaps:
                worth = care * 0.25 ** gap.bit_count()
                for cell in bits(gap):
                    promise[cell] += worth
        return promise

    def forced_win(self, depth: int) -> int | None:
        """The first of a run of threats, each of which has one answer, that ends in a fork."""
        near = Position(
            [gap for gap in self.mine if gap.bit_count() <= 3],
            [gap for gap in self.theirs if gap.bit_count() <= 2],
        )
        # Lines that are further from whole seldom matter, and are most of them.
        return near._forced_win(depth)

    def _forced_win(self, depth: int) -> int | None:
        if wins := self.wins():
            return wins[0]
        urgent = self.passed().wins()
        for cell, wins_next in self.threats().items():
            if urgent and urgent != [cell]:
                continue
            if len(wins_next) > 1:
                return cell
            if depth and self.after(cell).after(next(iter(wins_next)))._forced_win(depth - 1):
                return cell
        return None
