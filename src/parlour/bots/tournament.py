"""Any number of entrants, seated fairly over many tables."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

from parlour.bots.loading import is_a_file
from parlour.bots.series import Series, loading_fault, on_every_core, play_games
from parlour.bots.simulation import Simulation
from parlour.bots.standings import Score, Standing, standing_of
from parlour.core.errors import BadInput
from parlour.core.types import Address

USUAL_SEATS = 4


class Replay(NamedTuple):
    game: Simulation[Any]
    entrants: dict[Address, str]
    winners: list[str]
    """An entrant that had a fault is not among them."""


@dataclass(frozen=True)
class Results:
    ranking: list[Standing]
    """The best first. A file that did not load is last, with no games."""
    meetings: Counter[tuple[str, str]]
    """The games that two entrants played together."""
    victories: Counter[tuple[str, str]]
    """Those in which the first finished ahead of the second."""
    replays: list[Replay]
    """Enough games for each entrant to be in one."""

    def rank_of(self, standing: Standing) -> int:
        """An entrant's place. Those who did equally well share one."""
        return 1 + sum(_merit(other) < _merit(standing) for other in self.ranking)


def _merit(standing: Standing) -> tuple[bool, float, int, float]:
    """Sorts the best first."""
    return not standing.games, -standing.win_rate, sum(standing.faults.values()), -standing.chips


def play(
    field: Series,
    *,
    seats: int | None = None,
    games: int = 100,
    jobs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Results:
    """Plays a tournament between the strategies of `field`, with at least `games` for each."""
    entrants = list(map(str, field.strategies))
    checked = on_every_core(lambda n: loading_fault(field, entrants[n]), len(entrants), jobs)
    unloaded = {entrant: fault for entrant, fault in zip(entrants, checked, strict=True) if fault}
    able = [entrant for entrant in entrants if entrant not in unloaded]
    seats = _seats(field, seats, len(able), list(unloaded.values()))
    tables = seat_fairly(able, seats, math.ceil(games / seats), Random(str(field.seed)))
    replayed = _tables_that_cover_everyone(tables)

    def play_a_table(number: int) -> tuple[list[list[Score]], Replay | None]:
        series = replace(field, strategies=tables[number], seed=f"{field.seed} {number}")
        played = list(play_games(series, range(seats)))
        first, first_scores = played[0]
        winners = [
            each
            for each, score in zip(tables[number], first_scores, strict=True)
            if score.win and not score.fault
        ]
        replay = Replay(first, series.names_on_the_seats(first, 0), winners) if number in replayed else None
        return [scores for _, scores in played], replay

    scores: dict[str, list[Score]] = {entrant: [] for entrant in able}
    results = Results([], Counter(), Counter(), [])
    for number, (played, replay) in enumerate(on_every_core(play_a_table, len(tables), jobs)):
        for game in played:
            _count(dict(zip(tables[number], game, strict=True)), scores, results)
        if replay:
            results.replays.append(replay)
        progress(number + 1, len(tables))
    standings = [standing_of(entrant, _unless_idle(entrant, own)) for entrant, own in scores.items()]
    results.ranking.extend(sorted(standings, key=_merit))
    results.ranking.extend(
        replace(standing_of(entrant, []), faults={fault: 1}) for entrant, fault in unloaded.items()
    )
    return results


def _unless_idle(entrant: str, scores: list[Score]) -> list[Score]:
    """The scores, but with no wins for a file that never moved. It would otherwise rank by others' mistakes."""
    if not is_a_file(entrant) or any(score.moves or score.fault for score in scores):
        return scores
    return [score._replace(win=0.0, fault="made no move that the rules allow") for score in scores]


def seat_fairly(entrants: Sequence[str], seats: int, sittings: int, random: Random) -> list[list[str]]:
    """Chooses who plays each game.

    Each seat goes to one of those who have sat least, and of them to the one who has met this table least.
    """
    sat: Counter[str] = Counter()
    met: Counter[tuple[str, str]] = Counter()
    tables = []
    while min(sat[entrant] for entrant in entrants) < sittings:
        waiting, table = random.sample(entrants, len(entrants)), list[str]()
        while len(table) < seats:
            chosen = min(
                waiting, key=lambda entrant: (sat[entrant], sum(met[entrant, other] for other in table))
            )
            waiting.remove(chosen)
            table.append(chosen)
        sat.update(table)
        met.update(permutations(table, 2))
        tables.append(table)
    return tables


def _seats(field: Series, wanted: int | None, able: int, faults: list[str]) -> int:
    allowed = field.game.simulation.seats
    seats = wanted or max(2, allowed[0], min(USUAL_SEATS, able, allowed[-1]))
    if able < seats:
        raise BadInput(
            "\n".join([f"A table needs {seats} entrants that load, and there are {able}.", *faults])
        )
    Simulation(field.game, seats, field.settings, field.seed)  # Raises for bad settings.
    return seats


def _tables_that_cover_everyone(tables: list[list[str]]) -> set[int]:
    covered: set[str] = set()
    chosen = set()
    for number, table in enumerate(tables):
        if not covered.issuperset(table):
            covered.update(table)
            chosen.add(number)
    return chosen


def _count(game: dict[str, Score], scores: dict[str, list[Score]], results: Results) -> None:
    """Adds a game to the scores. One with a fault is never won, since sitting out is sometimes a good way to play."""
    for entrant, score in game.items():
        scores[entrant].append(score._replace(win=0.0) if score.fault else score)
    for one, other in permutations(game, 2):
        results.meetings[one, other] += 1
        if game[one].beats(game[other]):
            results.victories[one, other] += 1
