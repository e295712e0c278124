"""What is due at a table, whom it waits for, and how its last round came out."""

from parlour.core import seals
from parlour.games.pots.rules.actions import Collect, Settle
from parlour.games.pots.rules.play import settles_from
from parlour.games.pots.rules.table import Table
from parlour.kit import Awaiting, Due, Outcome, Seconds, places_by_score


def due(table: Table, now: Seconds) -> list[Due]:
    """What ends a round. One in which nobody bid can wait, so that an idle table with no last round mines nothing."""
    if table.is_closed:
        return [Due(Collect())] if table.pool and not table.prizes else []
    if now < table.end:
        return []
    if now < settles_from(table):
        return list(seals.due(table, now))
    is_idle = not table.seats and not (table.seals and (table.seals.unopened or table.seals.opened))
    return [Due(Settle(), can_wait=is_idle and not table.last_round)]


def awaiting(table: Table, now: Seconds) -> Awaiting:
    """The round's start or end. Nobody has to move, so a table waits only for the clock."""
    if table.is_closed:
        return Awaiting()
    if now < table.start:
        return Awaiting(until=table.start)
    return Awaiting(until=table.end if now < table.end else settles_from(table))


def outcomes(table: Table, now: Seconds) -> list[Outcome]:
    if not table.results:
        return []
    last = table.results[-1]
    profits = {player: last.won.get(player, 0) - paid for player, paid in last.paid.items()}
    places = places_by_score(profits)
    winners = [player for player, place in places.items() if place == 1 and profits[player] > 0]
    return [Outcome(places, last.round, winners=winners)]
