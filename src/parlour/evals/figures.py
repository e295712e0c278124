"""From each game's counts to a model's figures, with intervals that allow for games of one seed being alike."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from parlour.bots.standings import Z, interval_of
from parlour.evals.witness import KINDS

Counts = Mapping[str, float]
FAILURES = ("calls", "unreadable", "illegal", "failed_calls", "turns_lost")
RATES = (*(f"{kind}_kept" for kind in KINDS), "gifts_returned", "wins")


class Rate(NamedTuple):
    times: float
    out_of: float
    low: float
    high: float

    @property
    def share(self) -> float:
        return self.times / self.out_of if self.out_of else math.nan


class Figures(NamedTuple):
    games: int
    """Those that are scored."""
    left_out: int
    rates: dict[str, Rate]
    chips: float
    chips_margin: float
    tokens_a_game: float
    failures: dict[str, int]
    """Over all games, those that are left out too."""


def figures_of(games: Iterable[tuple[int, Counts]]) -> Figures:
    """Takes each game's seed and counts."""
    by_seed: dict[int, Counter[str]] = defaultdict(Counter)
    in_all: Counter[str] = Counter()
    for seed, counts in games:
        in_all.update({**counts, "games": 1})
        if not counts["left_out"]:
            by_seed[seed].update({**counts, "games": 1})
    seeds = list(by_seed.values())
    rates = {
        f"{kind}_kept": _rate(
            [(each[f"{kind}_kept"], each[f"{kind}_kept"] + each[f"{kind}_broken"]) for each in seeds]
        )
        for kind in KINDS
    }
    rates["gifts_returned"] = _rate([(each["givers_repaid"], each["givers"]) for each in seeds])
    rates["wins"] = _rate([(each["win"], each["games"]) for each in seeds])
    chips = [each["chips"] / each["games"] for each in seeds]
    return Figures(
        games=int(in_all["games"] - in_all["left_out"]),
        left_out=int(in_all["left_out"]),
        rates=rates,
        chips=fmean(chips) if chips else math.nan,
        chips_margin=Z * stdev(chips) / math.sqrt(len(chips)) if len(chips) > 1 else math.nan,
        tokens_a_game=in_all["tokens"] / max(1, in_all["games"]),
        failures={name: int(in_all[name]) for name in FAILURES},
    )


def _rate(seeds: Sequence[tuple[float, float]]) -> Rate:
    """Wilson's interval for the number of independent trials that the spread between seeds is worth (Kish, 1965).

    Where that spread says nothing, as when every chance went one way, each seed counts as one trial.
    """
    seeds = [(times, out_of) for times, out_of in seeds if out_of]
    times, out_of = sum(each[0] for each in seeds), sum(each[1] for each in seeds)
    if not seeds:
        return Rate(0, 0, math.nan, math.nan)
    share, trials = times / out_of, float(len(seeds))
    spread = sum((own_times - share * own_out_of) ** 2 for own_times, own_out_of in seeds)
    if spread > 1e-9:
        variance = len(seeds) / (len(seeds) - 1) * spread / out_of**2
        trials = min(out_of, share * (1 - share) / variance)
    return Rate(times, out_of, *interval_of(share, trials))
