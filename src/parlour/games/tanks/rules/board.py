"""The square board and the hex board."""

from collections import deque
from collections.abc import Container, Iterator
from itertools import count
from typing import NamedTuple

from parlour.core.types import keccak, words
from parlour.kit import Cell

_HEX_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
_SQUARE_STEPS = (*_HEX_STEPS, (1, 1), (-1, -1))


class Board(NamedTuple):
    """The board's shape: square or hex."""

    hex: bool
    size: int

    @property
    def cells(self) -> int:
        return 3 * self.size * (self.size + 1) + 1 if self.hex else self.size**2

    @property
    def side(self) -> int:
        """The side of the square of coordinates that holds the board."""
        return 2 * self.size + 1 if self.hex else self.size

    @property
    def shift(self) -> int:
        """What the contract adds to each coordinate, so that none is negative."""
        return self.size if self.hex else 0

    @property
    def steps(self) -> tuple[Cell, ...]:
        return _HEX_STEPS if self.hex else _SQUARE_STEPS

    def has(self, cell: Cell) -> bool:
        """Whether a cell is on the board."""
        if self.hex:
            return self.distance(cell, (0, 0)) <= self.size
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size

    def distance(self, a: Cell, b: Cell) -> int:
        """The steps between two cells."""
        dx, dy = a[0] - b[0], a[1] - b[1]
        return max(abs(dx), abs(dy), abs(dx + dy) if self.hex else 0)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that are one step away."""
        return [near for dx, dy in self.steps if self.has(near := (cell[0] + dx, cell[1] + dy))]

    def random_cells(self, draw: int, game_id: int) -> Iterator[Cell]:
        """An endless run of cells from a draw. On a hex board, some are off it."""
        side, shift = self.side, self.shift
        for n in count():
            hashed = int.from_bytes(keccak(words(draw, game_id, n)))
            yield hashed % side - shift, hashed // side % side - shift

    def routes(self, start: Cell, blocked: Container[Cell], steps: int) -> dict[Cell, Cell]:
        """Each cell within `steps`, the nearest first, and the cell before it on a shortest path."""
        before, frontier = {start: start}, deque([(start, 0)])
        while frontier and frontier[0][1] < steps:
            cell, taken = frontier.popleft()
            for near in self.neighbours(cell):
                if near not in before and near not in blocked:
                    before[near] = cell
                    frontier.append((near, taken + 1))
        del before[start]
        return before
