"""Players' ratings, by OpenSkill's Bradley-Terry model.

A result counts as a duel with each opponent, and a player's change is the mean of those. So a better place never rates
lower, and a draw between equals changes nothing.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from parlour.core.types import Address

NEWCOMERS_RATING = 1000
POINTS_FOR_A_UNIT_OF_SKILL = 25


class Skill(NamedTuple):
    mean: float = 25.0
    uncertainty: float = 25 / 3

    @property
    def rating(self) -> int:
        return NEWCOMERS_RATING + round(POINTS_FOR_A_UNIT_OF_SKILL * (self.mean - Skill().mean))


def after_a_result(skills: Mapping[Address, Skill], places: Mapping[Address, int]) -> dict[Address, Skill]:
    """The new skill of each of two or more players."""
    from openskill.models import BradleyTerryFull  # Late, since it is slow to import.

    opponents, players = len(places) - 1, sorted(places)

    def share_of_what_is_learnt(spread: float, teams: int, mean: float, variance: float, *_: Any) -> float:
        return math.sqrt(variance) / spread / opponents

    model = BradleyTerryFull(gamma=share_of_what_is_learnt)
    rated = model.rate(
        [[model.rating(*skills[each])] for each in players], ranks=[places[each] for each in players]
    )
    return {
        player: Skill(skills[player].mean + (new.mu - skills[player].mean) / opponents, new.sigma)
        for player, (new,) in zip(players, rated, strict=True)
    }
