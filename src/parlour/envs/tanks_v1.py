"""Tank Trust Tactics with treaties, under the classic rules. Each agent sees itself first, and then the other seats in order after its own.

Actions: 0 waits, 1 buys a heart, 2 upgrades, 3 bluffs, 4 to 11 step (4 to 9 on a hex board), and 12 signs the truce or
leaves it. From 13, each other seat has eleven: one shot, all that can be fired, a gift of a point, a gift of a heart, a
vote, the offer of a pact, of a pact with a bond, and of two points for a heart, a bounty, accepting their offer, and
withdrawing from a treaty with them. A treaty holds for 8 more epochs, and a bond or a bounty is 10 chips.

Observation, each from -1 to 1: for each seat, whether it lives, its offset over the board's side, its hearts and points
over 16, its range over the side, its share of the votes, whether it is in one's range and has one in its own, whether
there is a pact with it, a bonded one, an offer from it, one to it, a bounty on it, and whether it has signed the truce.
Then one's cell over the side, the part left of the game and gone of the epoch, whether it is the cease-fire or the
endgame, the sealed pool over 16, and the three nearest hearts as offsets over the side, each after a flag.

The reward is that of `tanks_v0`, and 0.01 for each chip that was won or lost.
"""

from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from parlour.core.moves import Action
from parlour.core.types import Address, Seconds
from parlour.envs import tanks_v0
from parlour.envs._base import Array, GameEnv
from parlour.envs._parallel import ParallelGameEnv
from parlour.games import tanks as do
from parlour.games.tanks import Battle
from parlour.games.tanks.rules import treaties
from parlour.games.tanks.rules.legal import bargaining

__all__ = ["env", "parallel_env"]
_TRUCE, _OTHERS = 12, 13
_OF_V0 = len(tanks_v0._PER_TARGET)
_PACT, _BONDED_PACT, _TRADE, _BOUNTY, _ACCEPT, _WITHDRAW, _PER_OTHER = range(_OF_V0, _OF_V0 + 7)
_EPOCHS, _CHIPS, _MANY = 8, 10, 16


def env(*, players: int = 4, render_mode: str | None = None, **settings: Any) -> GameEnv[Battle]:
    return _TanksWithTreaties("tanks_v1", players, tanks_v0._classic(players) | settings, render_mode)


def parallel_env(**options: Any) -> ParallelGameEnv:
    """The game with all agents acting at once. It takes what `env` does."""
    return ParallelGameEnv(env(**options))


class _TanksWithTreaties(tanks_v0._Tanks):
    def _spaces(self) -> tuple[spaces.Box, int]:
        seats = len(self.possible_agents)
        return spaces.Box(-1, 1, (15 * seats + 16,), np.float32), _OTHERS + _PER_OTHER * (seats - 1)

    def _features(self, player: Address) -> Array:
        return np.array(self._numbers(player), np.float32).clip(-1, 1)

    def _numbers(self, player: Address) -> list[float]:
        battle, now = self.simulation.room, self.simulation.now
        me, side, epoch = battle.tanks[player], battle.board.side, battle.epoch(now)
        (x, y), votes, my_reach = me.at, battle.tally(now), battle.reach(me, now)
        ties = _ties_of(battle, player, now)
        features: list[float] = []
        for other in (player, *self._others(player)):
            tank = battle.tanks[other]
            distance, reach = battle.board.distance(me.at, tank.at), battle.reach(tank, now)
            points = battle.points(tank, now) if tank is me else battle.public_points(tank, now)
            features += (tank.hearts > 0, (tank.at[0] - x) / side, (tank.at[1] - y) / side)
            features += (tank.hearts / _MANY, points / _MANY, reach / side)
            features += (votes.get(other, 0) / len(battle.tanks), distance <= my_reach, distance <= reach)
            features += (other in ties.pacts, other in ties.bonded_pacts)
            features += (other in ties.offers_from, other in ties.offers_to)
            features += (other in ties.bounties, other in battle.truce)
        features += (x / side, y / side, 1 - epoch / battle.settings.max_epochs)
        features += ((now - battle.time_of(epoch)) / battle.settings.epoch,)
        features += (battle.is_cease_fire(now), battle.is_endgame(now), battle.pool / _MANY)
        near = sorted(battle.hearts, key=lambda cell: (battle.board.distance(me.at, cell), cell))[:3]
        for cell in near:
            features += (1, (cell[0] - x) / side, (cell[1] - y) / side)
        return features + [0] * 3 * (3 - len(near))

    def _choices(self, player: Address) -> Array | None:
        return tanks_v0._unless_only_waiting(self._allowed(player))

    def _allowed(self, player: Address) -> bytearray:
        battle, now = self.simulation.room, self.simulation.now
        me, ties = battle.tanks[player], _ties_of(battle, player, now)
        of_v0, mask = self._basic_mask(player), bytearray(len(self._no_actions))
        mask[:_TRUCE] = of_v0[:_TRUCE]
        for index in self._bargains(player):
            mask[index] = 1
        for n, other in enumerate(self._others(player)):
            first, first_in_v0 = _OTHERS + _PER_OTHER * n, self._first_in_v0(other)
            mask[first : first + _OF_V0] = of_v0[first_in_v0 : first_in_v0 + _OF_V0]
            if other in ties.pacts and other not in ties.bonded_pacts:
                mask[first + tanks_v0._SHOT] = mask[first + tanks_v0._VOLLEY] = 0
            if battle.tanks[other].hearts:
                mask[first + _BOUNTY] = other not in ties.bounties
                if me.hearts and not ties.has_any_with(other):
                    mask[first + _PACT] = mask[first + _BONDED_PACT] = 1
                    mask[first + _TRADE] = battle.points(me, now) >= 2
        return mask

    def _action(self, player: Address, index: int) -> Action | None:
        if index < _TRUCE:
            return super()._action(player, index)
        n, kind = divmod(index - _OTHERS, _PER_OTHER)
        if index == _TRUCE or kind in (_ACCEPT, _WITHDRAW):
            return self._bargains(player).get(index)
        other = self._others(player)[n]
        if kind < _OF_V0:
            return super()._action(player, self._first_in_v0(other) + kind)
        until = self.simulation.room.epoch(self.simulation.now) + _EPOCHS
        if kind == _TRADE:
            return do.OfferTrade(other, until, do.Goods(points=2), do.Goods(hearts=1))
        if kind == _BOUNTY:
            return do.PostBounty(other, until, _CHIPS)
        return do.OfferPact(other, until, _CHIPS if kind == _BONDED_PACT else 0)

    def _outcome(self) -> list[float]:
        return [
            won + chips / 100 for won, chips in zip(super()._outcome(), self.simulation.chips(), strict=True)
        ]

    def _bargains(self, player: Address) -> dict[int, Action]:
        """The legal actions on the truce and on treaties that exist, by their number here."""
        battle, others = self.simulation.room, self._others(player)
        found: dict[int, Action] = {}
        for action in bargaining(battle, battle.tanks[player], self.simulation.now):
            if isinstance(action, do.Accept | do.Withdraw):
                treaty = battle.treaties[action.treaty - 1]
                other = treaty.target if treaty.offerer == player else treaty.offerer
                kind = _ACCEPT if isinstance(action, do.Accept) else _WITHDRAW
                found[_OTHERS + _PER_OTHER * others.index(other) + kind] = action
            elif not isinstance(action, do.Decline):
                found[_TRUCE] = action
        return found

    def _others(self, player: Address) -> list[Address]:
        seats = self.simulation.room.seats
        own = seats.index(player)
        return seats[own + 1 :] + seats[:own]

    def _first_in_v0(self, other: Address) -> int:
        return tanks_v0._TARGETS + _OF_V0 * self.simulation.room.seats.index(other)


class _Ties(NamedTuple):
    """The other players in each kind of treaty with one player, and all who have a bounty on them."""

    pacts: set[Address]
    bonded_pacts: set[Address]
    offers_from: set[Address]
    offers_to: set[Address]
    bounties: set[Address]

    def has_any_with(self, other: Address) -> bool:
        return other in self.pacts or other in self.offers_from or other in self.offers_to


def _ties_of(battle: Battle, player: Address, now: Seconds) -> _Ties:
    ties = _Ties(set(), set(), set(), set(), set())
    for treaty in treaties.standing(battle, now):
        if treaty.kind == "bounty":
            ties.bounties.add(treaty.target)
        elif player in (treaty.offerer, treaty.target):
            other = treaty.target if treaty.offerer == player else treaty.offerer
            if treaty.state == "in force":
                ties.pacts.add(other)
                if treaty.chips:
                    ties.bonded_pacts.add(other)
            elif treaty.offerer == player:
                ties.offers_to.add(other)
            else:
                ties.offers_from.add(other)
    return ties
