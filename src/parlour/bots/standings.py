"""How a strategy did, in one game and over many."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

Z = 1.96
"""Intervals are for 95%."""


class Score(NamedTuple):
    """How one strategy did in one game. Winners who tie share the win."""

    win: float
    chips: int
    length: int
    refused: int
    fault: str | None
    place: int = 1
    """In the game's last outcome."""
    moves: int = 0
    """Those that the rules allowed."""

    def beats(self, other: "Score") -> bool:
        return self._merit > other._merit

    @property
    def _merit(self) -> tuple[bool, float, int, int]:
        return self.fault is None, self.win, self.chips, -self.place


@dataclass(frozen=True)
class Standing:
    strategy: str
    games: int
    win_rate: float
    win_low: float
    win_high: float
    chips: float
    chips_margin: float
    length: float
    refused: int
    faults: dict[str, int]
    """Each message, and the games in which it put the strategy out."""


def interval_of(rate: float, trials: float) -> tuple[float, float]:
    """Wilson's interval, which stays sensible near 0 and 1."""
    centre = (rate + Z**2 / (2 * trials)) / (1 + Z**2 / trials)
    margin = Z * math.sqrt(rate * (1 - rate) / trials + Z**2 / (4 * trials**2)) / (1 + Z**2 / trials)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def standing_of(strategy: str, scores: Sequence[Score]) -> Standing:
    if not scores:
        return Standing(strategy, 0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0, {})
    n, rate, chips = len(scores), fmean(s.win for s in scores), [s.chips for s in scores]
    low, high = interval_of(rate, n)
    return Standing(
        strategy=strategy,
        games=n,
        win_rate=rate,
        win_low=low,
        win_high=high,
        chips=fmean(chips),
        chips_margin=Z * stdev(chips) / math.sqrt(n) if n > 1 else 0.0,
        length=fmean(s.length for s in scores),
        refused=sum(s.refused for s in scores),
        faults=dict(Counter(s.fault for s in scores if s.fault)),
    )
