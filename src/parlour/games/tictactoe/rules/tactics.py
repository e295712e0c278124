"""Reading a board for threats. A set of cells is an integer here, which makes a search quick."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import chain, product
from operator import or_
from random import Random
from typing import Self

from parlour.games.tictactoe.rules.layouts import Cells, Rows, cells_of, draw
from parlour.games.tictactoe.rules.match import (
    DIRECTIONS,
    FRESH_MARKS_TO_WIN,
    OTHER,
    Layout,
    Match,
    next_board,
)
from parlour.games.tictactoe.rules.settings import SIDES
from parlour.kit import Cell

FORCED_WIN_DEPTH = 4
"""How many threats, before the last, are tried in a proposed level."""


def cell_of(bit: int) -> Cell:
    """The cell that a one-bit set holds."""
    return divmod(bit.bit_length() - 1, 16)


def bits(cells: int) -> Iterator[int]:
    """Each cell of a set, as a set of its own."""
    while cells:
        yield cells & -cells
        cells &= cells - 1


def _union(gaps: list[int]) -> int:
    return reduce(or_, gaps, 0)


def _missing_at_most(cells: int, gaps: list[int]) -> list[int]:
    return [gap for gap in gaps if gap.bit_count() <= cells]


def _within_reach(moves: int, gaps: list[int], attacks: list[int]) -> list[int]:
    """The gaps that a defender could close with so many free moves, and otherwise only by blocking the attacks."""
    contested = _union(attacks)
    return [gap for gap in gaps if (gap & ~contested).bit_count() <= moves]


@cache
def _all_lines(side: int, length: int) -> list[int]:
    """Every straight line of that length on the board."""
    return [
        sum(1 << 16 * (r + n * down) + c + n * across for n in range(length))
        for r, c, (down, across) in product(range(side), range(side), DIRECTIONS)
        if r + (length - 1) * down < side and 0 <= c + (length - 1) * across < side
    ]


@dataclass(frozen=True)
class Position:
    """A board as a search sees it. A **gap** is the cells that a line still lacks, and `mine` are the mover's."""

    mine: list[int]
    theirs: list[int]

    @classmethod
    def of(cls, match: Match) -> Self:
        length = match.settings.lines[match.level - 1]
        return cls.on(match.board, set(match.fresh), match.side, length, match.turn)

    @classmethod
    def on(cls, board: Cells, fresh: set[Cell], side: int, length: int, turn: str) -> Self:
        def gaps(mark: str) -> list[int]:
            own = sum(1 << 16 * r + c for (r, c), held in board.items() if held == mark)
            old = sum(
                1 << 16 * r + c for (r, c), held in board.items() if held == mark and (r, c) not in fresh
            )
            shut = sum(1 << 16 * r + c for r, c in board) & ~own
            lines = (line for line in _all_lines(side, length) if not line & shut)
            return [line & ~own for line in lines if (line & ~old).bit_count() >= FRESH_MARKS_TO_WIN]

        return cls(gaps(turn), gaps(OTHER[turn]))

    def after(self, cell: int) -> "Position":
        """The position once the mover has marked a cell, as the other side sees it."""
        return Position([gap for gap in self.theirs if not gap & cell], [gap & ~cell for gap in self.mine])

    def passed(self) -> "Position":
        return Position(self.theirs, self.mine)

    def wins(self) -> list[int]:
        """Each move that wins at once."""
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
        """Each move that threatens to win in two ways."""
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
        # Lines that are further from whole seldom matter, and are most of them.
        return Position(_missing_at_most(3, self.mine), _missing_at_most(2, self.theirs))._forced_win(depth)

    def winning_opening(self, depth: int) -> int | None:
        """A quiet move after which, whatever the answer, a run of threats wins. Longer plans are not tried."""
        near = Position(_missing_at_most(4, self.mine), _missing_at_most(2, self.theirs))
        for cell in bits(_union(_missing_at_most(3, self.mine))):
            start = near.after(cell).passed().forced_win(depth)
            if start and self.after(cell)._loses_whatever_it_does(start, depth):
                return cell
        return None

    def sure_win(self, depth: int) -> int | None:
        """The first move of a forced win, with none of the other side's lines overlooked."""
        attacks = _missing_at_most(3, self.mine)
        return Position(attacks, _within_reach(1, self.theirs, attacks))._forced_win(depth)

    def _loses_whatever_it_does(self, likeliest_answer: int, depth: int) -> bool:
        attacks = _missing_at_most(3, self.theirs)
        fight = Position(_within_reach(2, self.mine, attacks), attacks)
        contested = _union(attacks)
        elsewhere = _union(self.mine + self.theirs) & ~contested
        answers = chain([likeliest_answer], bits(contested), bits(elsewhere))
        return all(fight.after(answer).sure_win(depth) for answer in answers)

    def _forced_win(self, depth: int) -> int | None:
        if wins := self.wins():
            return wins[0]
        threats = self.threats()
        if urgent := self.passed().wins():
            threats = {cell: wins for cell, wins in threats.items() if urgent == [cell]}
        for cell, wins_next in threats.items():
            if len(wins_next) > 1:
                return cell
        for cell, (block,) in threats.items():
            if depth and self.after(cell).after(block)._forced_win(depth - 1):
                return cell
        return None


def is_a_forced_win(match: Match, layout: Layout) -> bool:
    """Whether whoever opens the next level could win it by one quiet move and a run of threats, were this its layout."""
    board, level = frozenset(next_board(match, layout).items()), match.level + 1
    return _is_a_forced_win(board, SIDES[level], match.settings.lines[level - 1], match.opener)


def draw_an_even_layout(match: Match, random: Random) -> Rows:
    """A valid layout for the next level that is no forced win, unless the centre makes each of several tries one."""
    for _ in range(5):
        rows = draw(SIDES[match.level + 1], random)
        if not is_a_forced_win(match, Layout(cells_of(rows))):
            break
    return rows


@lru_cache(maxsize=1024)
def _is_a_forced_win(board: frozenset[tuple[Cell, str]], side: int, length: int, opener: str) -> bool:
    return Position.on(dict(board), set(), side, length, opener).winning_opening(FORCED_WIN_DEPTH) is not None
