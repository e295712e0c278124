"""Prudent Pot offline: a set number of rounds, won by whoever is most chips up."""

from collections.abc import Sequence

from parlour.core.seals import in_the_clear
from parlour.games.pots.rules.actions import Allocate
from parlour.games.pots.rules.table import Table
from parlour.kit import Address, Episode

TICKS_PER_ROUND = 12


def profit(table: Table, player: Address) -> int:
    return table.ledger.net.get(player, 0) + table.ledger.owed.get(player, 0)


def _winners(table: Table, players: Sequence[Address]) -> list[Address]:
    best = max(profit(table, player) for player in players)
    return [player for player in players if profit(table, player) == best]


EPISODE = Episode[Table](
    wishes=lambda seats: {"length": 60},
    round_of=lambda table, now: table.round,
    tick=lambda table: max(1, table.settings.duration // TICKS_PER_ROUND),
    is_over=lambda table, now, rounds: table.round > rounds or table.is_closed,
    winners=_winners,
    scenario_keys=tuple("round pots pool fees min_bid max_bid ends_in winning owed net".split()),
    replayable=lambda opening, moves: (opening, in_the_clear(Allocate, moves), []),
)
