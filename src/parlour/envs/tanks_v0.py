"""Tank Trust Tactics, under the classic rules and without treaties.

Actions: 0 waits, 1 buys a heart, 2 upgrades, 3 bluffs, and 4 to 11 step (4 to 9 on a hex board). From 12, each seat has
five: one shot, all that can be fired, a gift of a point, a gift of a heart, and a vote.

Observation, unscaled: for each seat, whether it is one's own, its cell, hearts, points, range and votes. Then the epochs
left, the sealed pool, the part of the epoch that is gone, and the three nearest hearts as offsets, each after a flag.
"""

from typing import Any

import numpy as np
from gymnasium import spaces

from parlour.core.moves import Action
from parlour.core.types import Address, Json
from parlour.envs._base import Array, GameEnv
from parlour.envs._parallel import ParallelGameEnv
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Battle
from parlour.games.tanks.rules import combat, secret, turns
from parlour.games.tanks.rules.legal import may_get_a_heart
from parlour.games.tanks.rules.settings import size_for

__all__ = ["env", "parallel_env"]
_BUY, _UPGRADE, _BLUFF, _STEPS, _TARGETS = 1, 2, 3, 4, 12
_SHOT, _VOLLEY, _POINT, _HEART, _VOTE = _PER_TARGET = range(5)


def env(*, players: int = 4, render_mode: str | None = None, **settings: Any) -> GameEnv[Battle]:
    return _Tanks("tanks_v0", players, _classic(players) | settings, render_mode)


def parallel_env(**options: Any) -> ParallelGameEnv:
    """The game with all agents acting at once. It takes what `env` does."""
    return ParallelGameEnv(env(**options))


def _classic(players: int) -> Json:
    board = {"preset": "square", "seats": players, "size": size_for("square", 12 * players)}
    clock = {"epoch": 20, "max_epochs": 60, "heart_every": 120}
    return board | clock | {"points": 2, "heart_price": 3, "entry_fee": 100}


class _Tanks(GameEnv[Battle]):
    game = GAME
    edition = 2

    def _spaces(self) -> tuple[spaces.Box, int]:
        seats = len(self.possible_agents)
        return spaces.Box(-(2.0**32), 2.0**32, (7 * seats + 12,), np.float32), _TARGETS + len(
            _PER_TARGET
        ) * seats

    def _features(self, player: Address) -> Array:
        battle, now = self.simulation.room, self.simulation.now
        epoch, at = battle.epoch(now), battle.tanks[player].at
        votes = list(battle.votes.values()) if battle.jury_epoch == epoch else []
        features: list[float] = []
        for other, tank in battle.tanks.items():
            points = battle.public_points(tank, now) + (tank.sealed if other == player else 0)
            features += (
                other == player,
                *tank.at,
                tank.hearts,
                points,
                battle.reach(tank, now),
                votes.count(other),
            )
        features += (
            battle.last_epoch - epoch,
            battle.pool,
            (now - battle.time_of(epoch)) / battle.settings.epoch,
        )
        near = sorted(battle.hearts, key=lambda cell: (battle.board.distance(at, cell), cell))[:3]
        for x, y in near:
            features += (1, x - at[0], y - at[1])
        return np.array(features + [0] * 3 * (3 - len(near)), np.float32)

    def _choices(self, player: Address) -> Array | None:
        return _unless_only_waiting(self._basic_mask(player))

    def _basic_mask(self, player: Address) -> bytearray:
        battle, now = self.simulation.room, self.simulation.now
        tank, allowed = battle.tanks[player], [0]
        first = {other: _TARGETS + len(_PER_TARGET) * seat for seat, other in enumerate(battle.seats)}
        if combat.has_a_vote(battle, tank, now):
            allowed += [first[other.player] + _VOTE for other in battle.living()]
        elif tank.hearts and now >= turns.ready_at(battle, tank):
            points, settings = battle.points(tank, now), battle.settings
            paid_for = (_POINT,) if battle.is_cease_fire(now) else (_SHOT, _VOLLEY, _POINT)
            for other in battle.in_range(tank, now):
                kinds = list(paid_for) if points and other.hearts else []
                if may_get_a_heart(battle, other, now):
                    kinds.append(_HEART)
                allowed += [first[other.player] + kind for kind in kinds]
            if points:
                taken, (x, y) = {other.at for other in battle.tanks.values()}, tank.at
                cells = [(x + dx, y + dy) for dx, dy in battle.board.steps]
                allowed += [
                    _STEPS + n for n, cell in enumerate(cells) if cell not in taken and battle.board.has(cell)
                ]
                if 0 < settings.heart_price <= points and not battle.is_endgame(now):
                    allowed.append(_BUY)
                if combat.upgrade_price(battle, tank) <= points:
                    allowed.append(_UPGRADE)
            if settings.secret and secret.slots(battle, tank, now):
                allowed.append(_BLUFF)
        mask = bytearray(_TARGETS + len(_PER_TARGET) * len(battle.seats))
        for index in allowed:
            mask[index] = 1
        return mask

    def _action(self, player: Address, index: int) -> Action | None:
        battle = self.simulation.room
        tank = battle.tanks[player]
        if index < _STEPS:
            return (None, do.BuyHeart(), do.Upgrade(), do.Bluff())[index] if index else None
        if index < _TARGETS:
            dx, dy = battle.board.steps[index - _STEPS]
            return do.Move(((tank.at[0] + dx, tank.at[1] + dy),))
        seat, kind = divmod(index - _TARGETS, len(_PER_TARGET))
        target = battle.seats[seat]
        if kind in (_SHOT, _VOLLEY):
            most = min(battle.points(tank, self.simulation.now), battle.tanks[target].hearts)
            return do.Shoot(target, 1 if kind == _SHOT or battle.settings.gap else most)
        return do.Vote(target) if kind == _VOTE else do.Give(target, int(kind == _POINT), int(kind == _HEART))


def _unless_only_waiting(mask: bytearray) -> Array | None:
    return np.frombuffer(mask, np.int8) if mask.count(1) > 1 else None
