"""CrowdSourced TicTacToe under today's rules, with the actions and the observation of `tictactoe_v0`."""

from typing import Any

from parlour.envs._base import GameEnv
from parlour.envs.tictactoe_v0 import _TicTacToe
from parlour.games.tictactoe import Match

__all__ = ["env"]


def env(*, render_mode: str | None = None, **settings: Any) -> GameEnv[Match]:
    return _FairTicTacToe("tictactoe_v1", 2, settings, render_mode)


class _FairTicTacToe(_TicTacToe):
    edition = 3
