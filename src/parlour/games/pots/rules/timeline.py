"""What is due at a table, whom it waits for, and how its last round came out."""

from parlour.games.pots.rules.actions import Settle
from parlour.games.pots.rules.table import Table
from parlour.kit import Awaiting, Due, Outcome, Seconds, places_by_score


def due(table: Table, now: Seconds) -> list[Due]:
    """The settlement of a round that has ended. One in which nobody bid can wait, so that an idle table mines nothing."""
    return [Due(Settle(), can_wait=not table.seats)] if now >= table.end else []


def awaiting(table: Table, now: Seconds) -> Awaiting:
    """The round's end. Nobody has to move, so a table waits only for the clock."""
    return Awaiting(until=table.end)


def outcomes(table: Table, now: Seconds) -> list[Outcome]:
    if not table.results:
        return []
    last = table.results[-1]
    profits = {player: last.won.get(player, 0) - paid for player, paid in last.paid.items()}
    places = places_by_score(profits)
    winners = [player for player, place in places.items() if place == 1 and profits[player] > 0]
    return [Outcome(places, last.round, winners=winners)]
