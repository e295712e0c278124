"""Tank Trust Tactics under today's rules, with the settings that the form suggests.

Its actions are those of `tanks_v1`, and then one more, which checks in. A shot at a tank with which one has a bonded pact
forfeits the bond. Its observation is that of `tanks_v1`, and then for each seat whether it has died before, and how near it
is to being absent.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from parlour.core.moves import Action
from parlour.core.types import Address
from parlour.envs._base import GameEnv
from parlour.envs._parallel import ParallelGameEnv
from parlour.envs.tanks_v1 import _TanksWithTreaties
from parlour.games.tanks import Battle, CheckIn, Shoot
from parlour.games.tanks.rules import treaties
from parlour.games.tanks.rules.legal import should_check_in

__all__ = ["env", "parallel_env"]


def env(*, players: int = 4, render_mode: str | None = None, **settings: Any) -> GameEnv[Battle]:
    return _FairTanks("tanks_v2", players, settings, render_mode)


def parallel_env(**options: Any) -> ParallelGameEnv:
    """The game with all agents acting at once. It takes what `env` does."""
    return ParallelGameEnv(env(**options))


class _FairTanks(_TanksWithTreaties):
    edition = 3

    def _spaces(self) -> tuple[spaces.Box, int]:
        features, actions = super()._spaces()
        return spaces.Box(
            -1, 1, (features.shape[0] + 2 * len(self.possible_agents),), np.float32
        ), actions + 1

    def _numbers(self, player: Address) -> list[float]:
        battle, numbers = self.simulation.room, super()._numbers(player)
        epoch, patience = battle.epoch(self.simulation.now), battle.settings.patience
        for other in (player, *self._others(player)):
            tank = battle.tanks[other]
            numbers += (tank.death > 0, (epoch - tank.seen) / (patience + 1))
        return numbers

    def _allowed(self, player: Address) -> bytearray:
        battle, mask = self.simulation.room, super()._allowed(player)
        mask[-1] = should_check_in(battle, battle.tanks[player], self.simulation.now)
        return mask

    def _action(self, player: Address, index: int) -> Action | None:
        if index == len(self._no_actions) - 1:
            return CheckIn()
        action, battle = super()._action(player, index), self.simulation.room
        if isinstance(action, Shoot):
            return replace(
                action, forfeit=treaties.bond_between(battle, player, action.target, self.simulation.now)
            )
        return action
