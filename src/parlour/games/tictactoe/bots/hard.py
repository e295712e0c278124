"""The strong bot. It searches runs of threats, for itself and for the other side, and solves a small board."""

from functools import lru_cache

from parlour.games.tictactoe.rules.tactics import Position, bits

DEPTH = 4
CANDIDATES = 8
SOLVABLE = 9
"""Cells that still matter, up to which every line of play is tried."""


def best_cell(position: Position) -> int | None:
    promise = position.promise(defence=0.7)
    if urgent := position.wins() or position.passed().wins():
        return urgent[0]
    ranked = sorted(promise, key=lambda cell: (-promise[cell], cell))
    if len(ranked) <= SOLVABLE:
        return min(ranked, key=lambda cell: _solved(*_frozen(position.after(cell))), default=None)
    if cell := position.forced_win(DEPTH):
        return cell
    return max(ranked[:CANDIDATES], key=lambda cell: (_outlook(position, cell), promise[cell]))


def _outlook(position: Position, cell: int) -> float:
    """A move's score: below 0 if the other side then has a forced win, and otherwise how hard it is to answer."""
    theirs = position.after(cell)
    if forced := theirs.passed().wins():  # A lone threat only puts off what the other side has.
        return -1 if theirs.after(forced[0]).passed().forced_win(DEPTH) else 0
    if theirs.forced_win(DEPTH):
        return -2
    if not theirs.passed().forced_win(DEPTH):
        return 0
    replies = theirs.promise()
    best = sorted(replies, key=lambda reply: (-replies[reply], reply))[:5]
    return 0.01 + sum(theirs.after(reply).forced_win(DEPTH) is not None for reply in best) // len(best)


def _frozen(position: Position) -> tuple[frozenset[int], frozenset[int]]:
    return frozenset(position.mine), frozenset(position.theirs)


@lru_cache(maxsize=20_000)
def _solved(mine: frozenset[int], theirs: frozenset[int]) -> int:
    """The result of best play: 1 if the side to move wins, and -1 if it loses."""
    position = Position(list(mine), list(theirs))
    if position.wins():
        return 1
    cells = {cell for gap in mine | theirs for cell in bits(gap)}
    return max((-_solved(*_frozen(position.after(cell))) for cell in cells), default=0)
