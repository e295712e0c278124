"""Standings. They come from the chain's results alone, so a rebuilt index gives the same."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from parlour.arcade.index.index import Index
from parlour.arcade.ratings import Skill, after_a_result
from parlour.core.game.rules import places_by_score
from parlour.core.types import Address, Json, Seconds

END_OF_TIME = 2**62
CHART_POINTS = 200
TABLES_KEPT = 16
PROVISIONAL_BELOW = 5
"""Games against others."""


class Season(NamedTuple):
    game: str
    with_bots: bool = False
    """Games in which a house bot played are rated apart from the others."""
    since: Seconds = 0
    until: Seconds = END_OF_TIME


@dataclass
class _Standing:
    skill: Skill = field(default_factory=Skill)
    games: int = 0
    wins: int = 0
    chips: int = 0
    history: list[tuple[Seconds, float, float]] = field(default_factory=list)


class _Table:
    """One season's standings, as far as its results have been read."""

    def __init__(self) -> None:
        self.standings: dict[Address, _Standing] = defaultdict(_Standing)
        self.results_read = 0
        self.read_until: Seconds = 0

    def count(self, result: Json) -> None:
        places = result["places"]
        for player, chips in result["chips"].items():
            self.standings[player].chips += chips
        for player in places:
            self.standings[player].games += 1
            self.standings[player].wins += player in result["winners"]
        if len(places) > 1:
            skills = {player: self.standings[player].skill for player in places}
            for player, skill in after_a_result(skills, places).items():
                self.standings[player].skill = skill
                self.standings[player].history.append((result["time"], *skill))


class League:
    def __init__(self, index: Index, is_bot: Callable[[Address], bool], keeper: Address | None) -> None:
        self._index = index
        self._is_bot = is_bot
        self._keeper = keeper
        self._lock = threading.Lock()
        self._tables: dict[tuple[Season, int], _Table] = {}

    def standings(self, season: Season) -> list[Json]:
        """A season's standings, the best first. Those with no `rank` have paid or been paid, but met no opponent."""
        queries, later_chips = self._index.fresh_queries(), Counter[Address]()
        with self._lock:
            for result in queries.gains_after_the_last_result(season.game, season.since, season.until):
                if self._belongs(result, season):
                    later_chips.update(result["chips"])
            standings = {player: _Standing() for player in later_chips} | self._table(season).standings
            ranks = places_by_score(
                {player: each.skill.rating for player, each in standings.items() if each.history}
            )
            rows = [
                _row(player, standing, later_chips[player]) | {"rank": ranks.get(player)}
                for player, standing in standings.items()
                if player != self._keeper and (season.with_bots or not self._is_bot(player))
            ]
        rows = [row for row in rows if row["games"] or row["chips"]]
        return sorted(
            rows,
            key=lambda row: (row["rank"] or len(rows), row["rank"] is None, -row["chips"], row["player"]),
        )

    def career(self, season: Season, player: Address) -> Json | None:
        """A player's row, with their time, skill and uncertainty after each game, thinned to fit a chart."""
        row = next((row for row in self.standings(season) if row["player"] == player and row["games"]), None)
        if row is None:
            return None
        with self._lock:
            history = self._table(season).standings.get(player, _Standing()).history
            return row | {"history": history[:: -(len(history) // CHART_POINTS + 1)][::-1]}

    def _belongs(self, result: Json, season: Season) -> bool:
        return any(map(self._is_bot, result["places"])) == season.with_bots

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
            if self._belongs(result, season):
                table.count(result)
            table.results_read += 1
            table.read_until = result["time"] + 1
        self._tables[key] = table
        if len(self._tables) > TABLES_KEPT:
            del self._tables[next(iter(self._tables))]
        return table


def _row(player: Address, standing: _Standing, later_chips: int) -> Json:
    return {
        "player": player,
        "rating": standing.skill.rating,
        "is_provisional": len(standing.history) < PROVISIONAL_BELOW,
        "skill": standing.skill.mean,
        "uncertainty": standing.skill.uncertainty,
        "games": standing.games,
        "wins": standing.wins,
        "chips": standing.chips + later_chips,
    }
