"""A table as the page, the API and the terminal show it."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from parlour.core.fields import dump
from parlour.core.wording import claims, with_names
from parlour.games.pots.rules import play
from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.table import NAMES, POTS, Pot, Table
from parlour.kit import Address, Chips, Json, Seconds, Summary, count, span


class RoundResult(TypedDict):
    round: int
    pots: list[Chips]
    winning: list[Pot]
    staked: dict[Address, Chips]
    won: dict[Address, Chips]
    paid: dict[Address, Chips]


class View(TypedDict):
    round: int
    pots: list[Chips]
    pool: Chips
    fees: Chips
    min_bid: Chips
    max_bid: Chips
    ends_in: Seconds
    winning: list[Pot]
    end: Seconds
    latest_end: Seconds | None
    """Under fair play, the time past which no move extends the round."""
    opening: Chips
    stakes: list[dict[Address, Chips]]
    paid: dict[Address, Chips]
    """What each player has put into this round, fees included."""
    payouts: dict[Address, Chips]
    """What each player would be paid if the round ended now."""
    results: list[RoundResult]


Reallocation = TypedDict("Reallocation", {"from": Pot, "to": Pot, "fee": Chips})


class Advice(TypedDict):
    round: int
    min_bid: Chips
    max_bid: Chips
    open_pots: list[Pot]
    reallocations: list[Reallocation]


def view(table: Table, now: Seconds) -> View:
    prizes = rules.prizes_now(table)
    return {
        "round": table.round,
        "pots": list(table.pots),
        "pool": table.pool,
        "fees": table.fees,
        "min_bid": table.min_bid,
        "max_bid": table.max_bid,
        "ends_in": max(0, table.end - now),
        "winning": list(prizes),
        "end": table.end,
        "latest_end": table.latest_end,
        "opening": table.opening,
        "stakes": [
            {player: seat.stakes[pot] for player, seat in table.seats.items() if pot in seat.stakes}
            for pot in POTS
        ],
        "paid": {player: seat.paid for player, seat in table.seats.items()},
        "payouts": rules.winnings(prizes.values()),
        "results": dump(list(table.results)),
    }


def summary(table: Table, now: Seconds) -> Summary:
    pace = f"{span(table.settings.duration)} a round"
    status = f"Round {table.round}" if table.seats else "Waiting for a bid"
    return Summary(
        status, f"{count(sum(table.pots), 'chip')} in play, {pace}", list(table.seats), True, False
    )


def as_a_bidder_finds_it(table: Table, now: Seconds) -> Table:
    """The table with any expired round settled, as a client does before it bids."""
    if now >= table.end:
        table = table.copy()
        rules.settle(table, now)
    return table


def advice(table: Table, player: Address, now: Seconds) -> Advice:
    table = as_a_bidder_finds_it(table, now)
    stakes = table.seat(player).stakes
    return {
        "round": table.round,
        "min_bid": table.min_bid,
        "max_bid": table.max_bid,
        "open_pots": play.open_pots(table, player),
        "reallocations": [
            {"from": move.from_, "to": move.to, "fee": rules.reallocation_fee(table, stakes[move.from_])}
            for move in play.reallocations(table, player)
        ],
    }


def owed_for(table: Table, player: Address, now: Seconds) -> list[str]:
    rounds = table.rounds_owing(player)
    if len(rounds) > 3:
        return [f"your winnings in {len(rounds)} rounds"]
    return [f"your winnings in round {round}" for round in rounds]


def render(view: Json, names: Mapping[str, str]) -> str:
    clock = (
        f"ends in {span(view['ends_in'])}"
        if view["ends_in"]
        else "has ended, and the next bid starts another"
    )
    lines = [f"Round {view['round']} {clock}. Bids are {view['min_bid']:,} to {view['max_bid']:,} chips.", ""]
    for pot, total, stakes in zip(POTS, view["pots"], view["stakes"], strict=True):
        holders = ", ".join(f"{player} {stake:,}" for player, stake in stakes.items())
        lines.append(
            f"{pot} {NAMES[pot]:<8}{total:>10,}  {'winning' if pot in view['winning'] else '':<8} {holders}"
        )
    lines += ["", f"The pool for the next round holds {count(view['pool'], 'chip')}."]
    lines += claims(view["owed"])
    return with_names("\n".join(line.rstrip() for line in lines), names)
