"""A table as the page, the API and the terminal show it."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from parlour.core.fields import dump
from parlour.core.wording import claims, with_names
from parlour.games.pots.rules import play, refusals
from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.table import NAMES, POTS, Pot, Table
from parlour.kit import Address, Chips, Json, Refusal, Seconds, Summary, count, span


class RoundResult(TypedDict):
    round: int
    pots: list[Chips]
    winning: list[Pot]
    staked: dict[Address, Chips]
    won: dict[Address, Chips]
    paid: dict[Address, Chips]
    stakes: list[dict[Address, Chips]]
    forfeits: dict[Address, Chips]


class View(TypedDict):
    round: int
    pots: list[Chips]
    pool: Chips
    next_funds: Chips
    """The chips that would open the next round, if this one ended now."""
    fees: Chips
    min_bid: Chips
    max_bid: Chips
    ends_in: Seconds
    winning: list[Pot]
    end: Seconds
    latest_end: Seconds | None
    """Under edition 2's fair play, the time past which no move extends the round."""
    start: Seconds
    overtime: Seconds | None
    """Under fair play, the time from which only those who have bid in this round can move."""
    last_round: int | None
    is_closed: bool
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
    bids_left: int
    moves_left: int
    obstacle: str | None
    """Why the player cannot bid now at all."""


def view(table: Table, now: Seconds) -> View:
    prizes = rules.prizes_now(table)
    return {
        "round": table.round,
        "pots": list(table.pots),
        "pool": table.pool,
        "next_funds": rules.next_funds(table, prizes.values()),
        "fees": table.fees,
        "min_bid": table.min_bid,
        "max_bid": table.max_bid,
        "ends_in": max(0, table.end - now),
        "winning": list(prizes),
        "end": table.end,
        "latest_end": table.latest_end,
        "start": table.start,
        "overtime": table.overtime,
        "last_round": table.last_round or None,
        "is_closed": table.is_closed,
        "opening": table.opening,
        "stakes": table.stakes,
        "paid": {player: seat.paid for player, seat in table.seats.items()},
        "payouts": rules.winnings(prizes.values()),
        "results": dump(list(table.results)),
    }


def summary(table: Table, now: Seconds) -> Summary:
    players = list(
        dict.fromkeys([*table.settings.guests, *table.seats, *(table.seals.unopened if table.seals else ())])
    )
    if table.is_closed:
        return Summary("Over", f"{count(table.round, 'round')} played", players, False, True)
    pace = f"{span(table.settings.duration)} a round" + (", sealed" if table.seals else "")
    status = f"Round {table.round}" if players else "Waiting for a bid"
    if now < table.start:
        status = "Waiting for players"
    detail = f"{count(sum(table.pots), 'chip')} in play, {pace}"
    return Summary(status, detail, players, not table.settings.guests, False)


def standing(table: Table, player: Address, now: Seconds) -> str:
    if player in table.seats:
        won = rules.winnings(rules.prizes_now(table).values()).get(player, 0)
        return f"You have paid {count(table.seats[player].paid, 'chip')}, and would now win {won:,}"
    if table.seals and player in table.seals.unopened:
        return f"You have sealed {count(len(table.seals.unopened[player]), 'bid')}"
    if table.fees and player == table.settings.treasury:
        return f"You can collect {count(table.fees, 'chip')} in fees"
    return ""


def as_a_bidder_finds_it(table: Table, now: Seconds) -> Table:
    """The table with any expired round settled, as a client does before it bids."""
    if not table.is_closed and now >= play.settles_from(table):
        table = table.copy()
        rules.settle(table, now)
    return table


def advice(table: Table, player: Address, now: Seconds) -> Advice:
    table = as_a_bidder_finds_it(table, now)
    seat = table.seat(player)
    stakes = seat.stakes
    bids = len(table.seals.unopened.get(player, ())) if table.seals else len(seat.allocated)
    return {
        "round": table.round,
        "min_bid": table.min_bid,
        "max_bid": table.max_bid,
        "open_pots": play.open_pots(table, player),
        "reallocations": [
            {"from": move.from_, "to": move.to, "fee": rules.reallocation_fee(table, stakes[move.from_])}
            for move in play.reallocations(table, player)
        ],
        "bids_left": table.settings.max_pots - bids,
        "moves_left": 0 if table.seals else table.settings.max_reallocations - seat.reallocations,
        "obstacle": _obstacle(table, player, now),
    }


def _obstacle(table: Table, player: Address, now: Seconds) -> str | None:
    try:
        rules.require_not_closed(table)
        rules.require_a_place(table, player, max(now, table.start))
    except Refusal as refusal:
        return str(refusal)
    if now < table.start:
        return refusals.NotStarted.__doc__
    if now >= table.end:
        return "The round has closed, and its bids are being opened."
    return refusals.Overtime.__doc__ if rules.is_shut_out(table, player, now) else None


def owed_for(table: Table, player: Address, now: Seconds) -> list[str]:
    rounds = table.rounds_owing(player)
    change = ["what is left of your deposit"] if table.seals and table.seals.credit.get(player) else []
    if len(rounds) > 3:
        return [f"your winnings in {len(rounds)} rounds", *change]
    return [*(f"your winnings in round {round}" for round in rounds), *change]


def render(view: Json, names: Mapping[str, str]) -> str:
    lines = [_headline(view), ""]
    for pot, total, stakes in zip(POTS, view["pots"], view["stakes"], strict=True):
        holders = ", ".join(f"{player} {stake:,}" for player, stake in stakes.items())
        lines.append(
            f"{pot} {NAMES[pot]:<8}{total:>10,}  {'winning' if pot in view['winning'] else '':<8} {holders}"
        )
    if unopened := view.get("sealing", {}).get("unopened"):
        lines += [
            "",
            "Sealed: " + ", ".join(f"{player} {count(bids, 'bid')}" for player, bids in unopened.items()),
        ]
    lines += ["", f"The pool for the next round holds {count(view['pool'], 'chip')}."]
    lines += claims(view["owed"])
    return with_names("\n".join(line.rstrip() for line in lines), names)


def _headline(view: Json) -> str:
    if view["is_closed"]:
        return f"The table closed after round {view['round']}."
    if view["start"] > view["clock"]:
        clock = f"starts in {span(int(view['start'] - view['clock']))}"
    elif view["ends_in"]:
        clock = f"ends in {span(view['ends_in'])}"
    elif view.get("sealing", {}).get("unopened"):
        clock = "has closed, and its bids are being opened"
    else:
        clock = "has ended, and the next bid starts another"
    limits = f"Bids are {view['min_bid']:,} to {view['max_bid']:,} chips"
    if "sealing" in view:
        limits += f", sealed with a deposit of {view['sealing']['deposit']:,}"
    return f"Round {view['round']} {clock}. {limits}."
