"""Many simulated games, on every core. Game n depends on the seed and n alone, so cores change nothing."""

import math
import multiprocessing
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, NamedTuple

from parlour.bots import loading
from parlour.bots.loading import StrategyFault
from parlour.bots.simulation import ROUNDS, Simulation
from parlour.core.errors import BadInput
from parlour.core.game.game import Game
from parlour.core.types import Json

Z = 1.96
"""Intervals are for 95%."""


@dataclass(frozen=True)
class Series:
    game: Game[Any]
    strategies: Sequence[str]
    settings: Json
    seed: int = 0
    rounds: int = ROUNDS
    time_limit: float = 1.0


class Score(NamedTuple):
    """Of one strategy in one game. Winners who tie share the win."""

    win: float
    chips: int
    length: int
    refused: int
    fault: str | None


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


def play_game(series: Series, number: int) -> tuple[Simulation[Any], list[Score]]:
    seats, episode = len(series.strategies), series.game.simulation
    game = Simulation(series.game, seats, series.settings, f"{series.seed} {number}", series.rounds)
    players = [game.players[(n + number) % seats] for n in range(seats)]  # Seats rotate.
    minds = {
        p: loading.find(series.game, name, series.time_limit)
        for p, name in zip(players, series.strategies, strict=True)
    }
    refused: Counter[str] = Counter()
    faults: dict[str, str] = {}
    for player in game.turns():
        try:
            action = None if player in faults else game.ask(player, minds[player])
            if action and not game.play(player, action):
                refused[player] += 1
        except StrategyFault as fault:
            faults[player] = str(fault)
        except BadInput as error:
            faults[player] = f"{series.strategies[players.index(player)]}: {error}"
    winners, chips = game.winners(), dict(zip(game.players, game.chips(), strict=True))
    length = episode.length(game.room, game.now)
    wins = {winner: 1 / len(winners) for winner in winners}
    return game, [Score(wins.get(p, 0.0), chips[p], length, refused[p], faults.get(p)) for p in players]


def simulate(
    game: Game[Any],
    strategies: Sequence[str],
    *,
    games: int = 200,
    settings: Json | None = None,
    seed: int = 0,
    rounds: int = ROUNDS,
    jobs: int | None = None,
    time_limit: float = 1.0,
    progress: Callable[[], None] = lambda: None,
) -> list[Standing]:
    """Plays built-in strategies or `.py` files against each other, and returns how each did, in their order."""
    if games < 1:
        raise BadInput("Simulate at least one game.")
    series = Series(game, strategies, settings or {}, seed, rounds, time_limit)
    for name in strategies:  # Mistakes show here, before any process is started.
        loading.find(game, name)
    Simulation(game, len(strategies), series.settings, seed)
    scores = []
    for each in _play_all(series, games, jobs or os.cpu_count() or 1):
        scores.append(each)
        progress()
    return [_standing(name, [each[n] for each in scores]) for n, name in enumerate(strategies)]


_series: Series
"""What forked workers play. They inherit it, since a `Game` cannot be pickled."""


def _scores(number: int) -> list[Score]:
    return play_game(_series, number)[1]


def _play_all(series: Series, games: int, jobs: int) -> Iterator[list[Score]]:
    global _series
    _series = series
    if jobs == 1:
        yield from map(_scores, range(games))
        return
    with ProcessPoolExecutor(min(jobs, games), multiprocessing.get_context("fork")) as pool:
        yield from pool.map(_scores, range(games), chunksize=max(1, min(20, games // (20 * jobs))))


def _standing(strategy: str, scores: Sequence[Score]) -> Standing:
    n, rate, chips = len(scores), fmean(s.win for s in scores), [s.chips for s in scores]
    # Wilson's interval, which stays sensible near 0 and 1.
    centre = (rate + Z**2 / (2 * n)) / (1 + Z**2 / n)
    margin = Z * math.sqrt(rate * (1 - rate) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return Standing(
        strategy=strategy,
        games=n,
        win_rate=rate,
        win_low=max(0.0, centre - margin),
        win_high=min(1.0, centre + margin),
        chips=fmean(chips),
        chips_margin=Z * stdev(chips) / math.sqrt(n) if n > 1 else 0.0,
        length=fmean(s.length for s in scores),
        refused=sum(s.refused for s in scores),
        faults=dict(Counter(s.fault for s in scores if s.fault)),
    )
