"""Prudent Pot, under the classic rules.

Actions: 0 waits. `1 + 4 * pot + size` bids, where pots count from 0 and the sizes are the minimum, one more, one less
than the maximum, and the maximum. `21 + 5 * from + to` reallocates. The reward is the chips won in the episode.

Observation, in chips and seconds: 0 to 4 are the pots' totals, 5 to 9 one's own stakes and 10 to 14 the totals' parities.
Then come each pot's opening amount, the pool, the minimum bid, the seconds, rounds and reallocations left, and one's profit.
"""

from typing import Any

import numpy as np
from gymnasium import spaces

from parlour.bots.simulation import ROUNDS
from parlour.core.moves import Action
from parlour.core.types import Address
from parlour.envs._base import Array, GameEnv
from parlour.envs._parallel import ParallelGameEnv
from parlour.games.pots import GAME, Allocate, Reallocate, Table
from parlour.games.pots.bots.episode import profit
from parlour.games.pots.rules import play
from parlour.games.pots.rules.settings import MAX_CHIPS
from parlour.games.pots.rules.table import POTS

__all__ = ["env", "parallel_env"]
_BIDS, _MOVES = 1, 21
_SETTINGS = {"duration": 60, "extend": 10, "bid_floor": 10, "bid_cap": 100}


def env(
    *, players: int = 4, rounds: int = ROUNDS, render_mode: str | None = None, **settings: Any
) -> GameEnv[Table]:
    return _Pots("pots_v0", players, _SETTINGS | settings, render_mode, rounds)


def parallel_env(**options: Any) -> ParallelGameEnv:
    """The game with all agents acting at once. It takes what `env` does."""
    return ParallelGameEnv(env(**options))


class _Pots(GameEnv[Table]):
    game = GAME
    edition = 2

    def _spaces(self) -> tuple[spaces.Box, int]:
        return spaces.Box(-(2.0**60), 2.0**60, (22,), np.float32), _MOVES + 25

    def _features(self, player: Address) -> Array:
        table, seat = self.simulation.room, self.simulation.room.seat(player)
        pots = [*table.pots, *(seat.stakes.get(pot, 0) for pot in POTS), *(total % 2 for total in table.pots)]
        left = [
            table.end - self.simulation.now,
            self.simulation.rounds - table.round,
            table.settings.max_reallocations - seat.reallocations,
        ]
        return np.array(
            [*pots, table.opening, table.pool, table.min_bid, *left, profit(table, player)], np.float32
        )

    def _choices(self, player: Address) -> Array | None:
        table, mask = self.simulation.room, self._no_actions.copy()
        mask[0] = 1
        if sum(table.pots) + table.pool + table.max_bid <= MAX_CHIPS:
            for pot in play.open_pots(table, player):
                mask[_BIDS + 4 * (pot - 1) : _BIDS + 4 * pot] = 1
        for move in play.reallocations(table, player):
            mask[_MOVES + 5 * (move.from_ - 1) + move.to - 1] = 1
        return mask

    def _action(self, player: Address, index: int) -> Action | None:
        if index >= _MOVES:
            source, target = divmod(index - _MOVES, 5)
            return Reallocate(source + 1, target + 1)
        (pot, size), low = divmod(index - _BIDS, 4), self.simulation.room.min_bid
        return Allocate(pot + 1, (low, low + 1, 2 * low - 1, 2 * low)[size]) if index else None

    def _outcome(self) -> list[float]:
        return list(map(float, self.simulation.chips()))
