"""CrowdSourced TicTacToe for its two players. House bots bid and govern.

Every level lies in the middle of one 15 x 15 grid, and action `15 * row + column` plays a cell of that grid.
Its planes are: own marks, the other's, covered cells, walls and what is off the board, and this level's marks.
"""

from typing import Any

import numpy as np
from gymnasium import spaces

from parlour.core.moves import Action
from parlour.core.types import Address, Json
from parlour.envs._base import Array, GameEnv
from parlour.games.tictactoe import GAME, Match, Play
from parlour.games.tictactoe.rules.layouts import COVERED

__all__ = ["env"]
_SIDE = 15
_X, _O, _COVERED, _SHUT, _FRESH = range(5)
_PLANES = {"X": _X, "O": _O, COVERED: _COVERED}


def env(*, render_mode: str | None = None, **settings: Any) -> GameEnv[Match]:
    return _TicTacToe("tictactoe_v0", 2, settings, render_mode)


class _TicTacToe(GameEnv[Match]):
    game = GAME

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        self._drawn: tuple[object, int] = (None, 0)
        super().reset(seed, options)

    def _spaces(self) -> tuple[spaces.Box, int]:
        return spaces.Box(0, 1, (_SIDE, _SIDE, 5), np.int8), _SIDE * _SIDE

    def _features(self, player: Address) -> Array:
        planes = self._redrawn()
        return (
            planes.copy()
            if player == self.simulation.room.players["X"]
            else planes[:, :, (_O, _X, _COVERED, _SHUT, _FRESH)]
        )

    def _choices(self, player: Address) -> Array | None:
        match = self.simulation.room
        if match.stage != "playing" or player != match.players[match.turn]:
            return None
        planes = self._redrawn()
        mask: Array = (planes[:, :, _X] | planes[:, :, _O] | planes[:, :, _SHUT]).ravel() ^ 1
        return mask

    def _action(self, player: Address, index: int) -> Action | None:
        return Play((index // _SIDE - self._margin, index % _SIDE - self._margin))

    @property
    def _margin(self) -> int:
        return (_SIDE - self.simulation.room.side) // 2

    def _redrawn(self) -> Array:
        """Only the new marks are drawn, unless a level has loaded or a cell was uncovered."""
        match, margin = self.simulation.room, self._margin
        scene = (match.level, match.staked, sum(match.stars.values()), len(match.results))
        if scene != self._drawn[0]:
            self._planes = np.zeros((_SIDE, _SIDE, 5), np.int8)
            self._planes[:, :, _SHUT] = 1
            self._planes[margin : _SIDE - margin, margin : _SIDE - margin, _SHUT] = 0
            for (row, column), mark in match.board.items():
                self._planes[row + margin, column + margin, _PLANES.get(mark, _SHUT)] = 1
        for row, column in match.fresh[self._drawn[1] if scene == self._drawn[0] else 0 :]:
            self._planes[row + margin, column + margin, _PLANES[match.board[row, column]]] = 1
            self._planes[row + margin, column + margin, _FRESH] = 1
        self._drawn = scene, len(match.fresh)
        return self._planes
