"""CrowdSourced TicTacToe for its two players, under the classic rules. House bots bid and govern.

Every level lies in the middle of one 15 x 15 grid, and action `15 * row + column` plays a cell of that grid.
Its planes are: own marks, the other's, covered cells, walls and what is off the board, and this level's marks.
"""

from typing import Any

import numpy as np
from gymnasium import spaces

from parlour.core.moves import Action
from parlour.core.types import Address, Cell, Json
from parlour.envs._base import Array, GameEnv
from parlour.games.tictactoe import GAME, Match, Play
from parlour.games.tictactoe.rules.layouts import COVERED

__all__ = ["env"]
_SIDE = 15
_OWN, _OTHERS, _COVERED, _SHUT, _FRESH = range(5)
_PLANES = {
    "X": {"X": _OWN, "O": _OTHERS, COVERED: _COVERED},
    "O": {"O": _OWN, "X": _OTHERS, COVERED: _COVERED},
}


def env(*, render_mode: str | None = None, **settings: Any) -> GameEnv[Match]:
    return _TicTacToe("tictactoe_v0", 2, settings, render_mode)


class _TicTacToe(GameEnv[Match]):
    game = GAME
    edition = 2

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        self._drawn: tuple[object, int] = (None, 0)
        super().reset(seed, options)

    def _spaces(self) -> tuple[spaces.Box, int]:
        return spaces.Box(0, 1, (_SIDE, _SIDE, 5), np.int8), _SIDE * _SIDE

    def _features(self, player: Address) -> Array:
        self._redraw()
        return self._planes["X" if player == self.simulation.room.players["X"] else "O"].copy()

    def _choices(self, player: Address) -> Array | None:
        match = self.simulation.room
        if match.stage != "playing" or player != match.players[match.turn]:
            return None
        self._redraw()
        return self._free

    def _action(self, player: Address, index: int) -> Action | None:
        return Play((index // _SIDE - self._margin, index % _SIDE - self._margin))

    @property
    def _margin(self) -> int:
        return (_SIDE - self.simulation.room.side) // 2

    def _redraw(self) -> None:
        """Updates the observation. Only the new marks are drawn, unless a level has loaded or a cell was uncovered."""
        match = self.simulation.room
        scene = (match.level, match.staked, match.stars["X"] + match.stars["O"], len(match.results))
        if scene != self._drawn[0]:
            self._draw_the_board()
            self._drawn = scene, 0
        for cell in match.fresh[self._drawn[1] :]:
            self._draw(cell, match.board[cell], is_fresh=True)
        self._drawn = scene, len(match.fresh)

    def _draw_the_board(self) -> None:
        on_the_board = slice(self._margin, _SIDE - self._margin)
        planes = np.zeros((_SIDE, _SIDE, 5), np.int8)
        planes[:, :, _SHUT] = 1
        planes[on_the_board, on_the_board, _SHUT] = 0
        self._planes: dict[str, Array] = {"X": planes, "O": planes.copy()}
        """As each of the two sees it."""
        self._free: Array = planes[:, :, _SHUT].ravel() ^ 1
        for cell, mark in self.simulation.room.board.items():
            self._draw(cell, mark, is_fresh=False)

    def _draw(self, cell: Cell, mark: str, *, is_fresh: bool) -> None:
        margin = self._margin
        row, column = cell[0] + margin, cell[1] + margin
        for side, planes in self._planes.items():
            planes[row, column, _PLANES[side].get(mark, _SHUT)] = 1
            if is_fresh:
                planes[row, column, _FRESH] = 1
        self._free[_SIDE * row + column] = mark == COVERED
