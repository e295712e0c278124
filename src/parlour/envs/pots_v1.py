"""Prudent Pot, with the actions and the reward of `pots_v0`, and every observation from -1 to 1.

Observation: 0 to 4 are each pot's share of all that is in the pots, and 5 to 9 one's own share of each pot. 10 to 14 say
whether each total is odd, and 15 to 19 whether each pot would win now. Then come the minimum bid and the pool as shares of
the table's chips, the part that is left of the round, of the rounds and of one's reallocations, and one's profit
as `tanh(profit / 1000)`.
"""

import math
from typing import Any

import numpy as np
from gymnasium import spaces

from parlour.bots.simulation import ROUNDS
from parlour.core.types import Address
from parlour.envs._base import Array, GameEnv
from parlour.envs._parallel import ParallelGameEnv
from parlour.envs.pots_v0 import _SETTINGS, _Pots
from parlour.games.pots import Table
from parlour.games.pots.bots.episode import profit
from parlour.games.pots.rules.table import POTS

__all__ = ["env", "parallel_env"]


def env(
    *, players: int = 4, rounds: int = ROUNDS, render_mode: str | None = None, **settings: Any
) -> GameEnv[Table]:
    return _ScaledPots("pots_v1", players, _SETTINGS | settings, render_mode, rounds)


def parallel_env(**options: Any) -> ParallelGameEnv:
    """The game with all agents acting at once. It takes what `env` does."""
    return ParallelGameEnv(env(**options))


class _ScaledPots(_Pots):
    def _spaces(self) -> tuple[spaces.Box, int]:
        return spaces.Box(-1, 1, (26,), np.float32), super()._spaces()[1]

    def _features(self, player: Address) -> Array:
        table, rounds = self.simulation.room, self.simulation.rounds
        seat, settings, winning = table.seat(player), table.settings, table.winning
        in_pots = max(1, sum(table.pots))
        features = [
            *(total / in_pots for total in table.pots),
            *(seat.stakes.get(pot, 0) / max(1, table.pots[pot - 1]) for pot in POTS),
            *(total % 2 for total in table.pots),
            *(pot in winning for pot in POTS),
            table.min_bid / (in_pots + table.pool),
            table.pool / (in_pots + table.pool),
            (table.end - self.simulation.now) / settings.duration,
            (rounds - table.round) / rounds,
            1 - seat.reallocations / settings.max_reallocations if settings.max_reallocations else 0,
            math.tanh(profit(table, player) / 1000),
        ]
        return np.array(features, np.float32).clip(-1, 1)
