"""Prudent Pot under today's rules, with the actions, the observation and the reward of `pots_v1`.

With `sealed=True` the totals are the opening's until the round closes, and one's own shares are of one's sealed bids.
"""

from typing import Any

from parlour.bots.simulation import ROUNDS
from parlour.core.types import Address
from parlour.envs._base import Array, GameEnv
from parlour.envs._parallel import ParallelGameEnv
from parlour.envs.pots_v1 import _ScaledPots
from parlour.games.pots import Table
from parlour.games.pots.rules import play, sealed

__all__ = ["env", "parallel_env"]
_OWN_SHARES = 5


def env(
    *, players: int = 4, rounds: int = ROUNDS, render_mode: str | None = None, **settings: Any
) -> GameEnv[Table]:
    return _FairPots("pots_v2", players, settings, render_mode, rounds)


def parallel_env(**options: Any) -> ParallelGameEnv:
    """The game with all agents acting at once. It takes what `env` does."""
    return ParallelGameEnv(env(**options))


class _FairPots(_ScaledPots):
    edition = 3

    def _features(self, player: Address) -> Array:
        features, table = super()._features(player), self.simulation.room
        for bid in sealed.own_bids(table, player):
            features[_OWN_SHARES + bid.pot - 1] = bid.amount / (table.opening + bid.amount)
        return features

    def _choices(self, player: Address) -> Array | None:
        table, now = self.simulation.room, self.simulation.now
        return super()._choices(player) if now < table.end and play.may_move(table, player, now) else None
