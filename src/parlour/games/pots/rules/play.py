"""Moves in and out of the rules: which are legal, and what each does."""

from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.actions import Allocate, Claim, Collect, Fund, Reallocate, Settle
from parlour.games.pots.rules.table import NAMES, POTS, Pot, Table
from parlour.kit import (
    Action,
    Address,
    Headline,
    Move,
    Note,
    Seconds,
    count,
    listing,
)


def play(table: Table, move: Move) -> list[Note]:
    player, action, now, _ = move
    match action:
        case Allocate(pot, amount):
            rules.allocate(table, player, pot, amount, now)
            return [Note("bid", f"{player} staked {amount:,} on {NAMES[pot]}")]
        case Reallocate(source, target):
            fee = rules.reallocate(table, player, source, target, now)
            return [
                Note("move", f"{player} moved from {NAMES[source]} to {NAMES[target]}, for a fee of {fee:,}")
            ]
        case Fund(amount):
            rules.fund(table, player, amount)
            return [Note("fund", f"{player} added {count(amount, 'chip')} to the next round")]
        case Settle():
            return _tell(rules.settle(table, now))
        case Claim(rounds):
            paid = rules.claim(table, player, table.prizes if rounds is None else rounds)
            return [Note("claim", f"{player} claimed {count(paid, 'chip')}")]
        case Collect():
            return [Note("claim", f"{table.settings.treasury} collected {rules.collect(table):,} in fees")]
    raise TypeError(f"{action!r} is not an action of Prudent Pot")


def _tell(result: rules.Result) -> list[Note]:
    if not result.staked:
        return [Note("round", f"Round {result.round + 1} began")]
    if not result.winning:
        return [Note("round", f"No pot won round {result.round}, so everything rolls over")]
    best = max(result.won, key=lambda player: result.won[player])
    pots = listing(NAMES[pot] for pot in result.winning)
    return [
        Headline(
            "win",
            f"{pots} won round {result.round}. {best} took the most: {count(result.won[best], 'chip')}",
            {"players": list(result.paid)},
        )
    ]


def open_pots(table: Table, player: Address) -> list[Pot]:
    """The pots that the player may still bid on."""
    seat = table.seat(player)
    if len(seat.allocated) >= table.settings.max_pots:
        return []
    return [pot for pot in POTS if pot not in seat.allocated and pot not in seat.stakes]


def reallocations(table: Table, player: Address) -> list[Reallocate]:
    seat = table.seat(player)
    if seat.reallocations >= table.settings.max_reallocations:
        return []
    sources = [pot for pot, stake in seat.stakes.items() if rules.reallocation_fee(table, stake) < stake]
    return [Reallocate(source, to) for source in sources for to in POTS if to not in seat.stakes]


def legal(table: Table, player: Address, now: Seconds) -> list[Action]:
    """What a player may do. Its bids are at each end of the range, odd and even."""
    actions: list[Action] = [Claim()] if table.ledger.owed.get(player) else []
    if now >= table.end:
        return [*actions, Settle()]
    low = table.min_bid
    amounts = sorted({low, low + 1, 2 * low - 1, 2 * low})
    if not table.is_jammed:
        amounts = [amount for amount in amounts if amount <= table.space]
    actions += [Allocate(pot, amount) for pot in open_pots(table, player) for amount in amounts]
    return actions + list(reallocations(table, player))
