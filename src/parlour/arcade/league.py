"""Standings. They come from the chain's results alone, so a rebuilt index gives the same."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from parlour.arcade.index.index import Index
from parlour.core.types import Address, Json, Seconds

END_OF_TIME = 2**62
CHART_POINTS = 200
TABLES_KEPT = 16


class Season(NamedTuple):
    game: str
    with_bots: bool = False
    """Games in which a house bot played are rated apart from the others."""
    since: Seconds = 0
    until: Seconds = END_OF_TIME


@dataclass
class _Standing:
    rating: Any
    games: int = 0
    wins: int = 0
    chips: int = 0
    history: list[tuple[Seconds, float, float]] = field(default_factory=list)


class _Table:
    """One season's standings, as far as its results have been read."""

    def __init__(self) -> None:
        from openskill.models import PlackettLuce

        self._model = PlackettLuce()
        self.standings: dict[Address, _Standing] = {}
        self.results_read = 0
        self.read_until: Seconds = 0

    def rate(self, result: Json) -> None:
        places = dict(sorted(result["places"].items()))
        if len(places) < 2:
            return
        standings = [self.standings.setdefault(player, _Standing(self._model.rating())) for player in places]
        rated = self._model.rate([[standing.rating] for standing in standings], ranks=list(places.values()))
        everyone_tied = len(set(places.values())) == 1
        for (player, place), standing, (rating,) in zip(places.items(), standings, rated, strict=True):
            standing.rating = rating
            standing.games += 1
            standing.chips += result["chips"].get(player, 0)
            if place == 1 and not everyone_tied:
                standing.wins += 1
            standing.history.append((result["time"], rating.mu, rating.sigma))


class League:
    def __init__(self, index: Index, is_bot: Callable[[Address], bool]) -> None:
        self._index = index
        self._is_bot = is_bot
        self._lock = threading.Lock()
        self._tables: dict[tuple[Season, int], _Table] = {}

    def standings(self, season: Season) -> list[Json]:
        """A season's standings, the best first."""
        with self._lock:
            rows = [_row(player, standing) for player, standing in self._table(season).standings.items()]
        return sorted(rows, key=lambda row: (-row["rating"], row["player"]))

    def career(self, season: Season, player: Address) -> Json | None:
        """A player's row, with their time, skill and uncertainty after each game, thinned to fit a chart."""
        with self._lock:
            standing = self._table(season).standings.get(player)
            if standing is None:
                return None
            every = len(standing.history) // CHART_POINTS + 1
            return _row(player, standing) | {"history": standing.history[::-every][::-1]}

    def _table(self, season: Season) -> _Table:
        """A season's table, brought up to date. It is made afresh only after a reorg or a late result."""
        queries, key = self._index.queries, (season, self._index.rollbacks)
        table = self._tables.pop(key, None)
        if (
            table is None
            or queries.count_results(season.game, season.since, table.read_until) != table.results_read
        ):
            table = _Table()
        for result in queries.results(season.game, max(season.since, table.read_until), season.until):
            if any(map(self._is_bot, result["places"])) == season.with_bots:
                table.rate(result)
            table.results_read += 1
            table.read_until = result["time"] + 1
        self._tables[key] = table
        if len(self._tables) > TABLES_KEPT:
            del self._tables[next(iter(self._tables))]
        return table


def _row(player: Address, standing: _Standing) -> Json:
    rating = standing.rating
    rated = {"player": player, "rating": rating.ordinal(), "skill": rating.mu, "uncertainty": rating.sigma}
    return rated | {"games": standing.games, "wins": standing.wins, "chips": standing.chips}
