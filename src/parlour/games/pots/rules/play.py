"""Moves in and out of the rules: which are legal, and what each does."""

from parlour.core import seals
from parlour.core.guests import is_welcome
from parlour.games.pots.rules import sealed
from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.actions import Allocate, Begin, Claim, Collect, Fund, Reallocate, Settle, Stop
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
        case seals.Seal() | Allocate() if table.seals:
            return [sealed.seal(table, player, action, now)]
        case seals.Seal():
            raise seals.SealingClosed("Bids are not sealed at this table.")
        case seals.Open() | seals.Opened():
            return sealed.open_bids(table, move)
        case seals.Unlock():
            return [seals.unlock(table, move)]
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
            result = rules.settle(table, now)
            closing = [Note("close", "That was the table's last round")] if table.is_closed else []
            return seals.notes_of_forfeits(result.forfeits) + _tell(result, table.is_closed) + closing
        case Begin():
            rules.begin(table, player, now)
            return [Note("begin", f"{player} started the table")]
        case Stop():
            rules.stop(table, player, now)
            return [Note("stop", f"{player} made this round the last")]
        case Claim(rounds):
            paid = rules.claim(table, player, table.prizes if rounds is None else rounds)
            return [Note("claim", f"{player} claimed {count(paid, 'chip')}")]
        case Collect():
            payee, what = (
                table.settings.treasury or table.creator,
                "at the end" if table.is_closed else "in fees",
            )
            return [Note("claim", f"{payee} collected {rules.collect(table):,} {what}")]
    raise TypeError(f"{action!r} is not an action of Prudent Pot")


def _tell(result: rules.Result, was_the_last: bool) -> list[Note]:
    if not result.staked:
        return [] if was_the_last else [Note("round", f"Round {result.round + 1} began")]
    players = {"players": list(result.paid)}
    if not result.winning:
        return [Note("win", f"No pot won round {result.round}, so everything rolls over", players)]
    profits = {player: result.won.get(player, 0) - paid for player, paid in result.paid.items()}
    best = max(profits, key=lambda player: profits[player])
    who = (
        f"{best} gained the most: {count(profits[best], 'chip')}"
        if profits[best] > 0
        else "Nobody made a profit"
    )
    pots = listing(NAMES[pot] for pot in result.winning)
    return [Headline("win", f"{pots} won round {result.round}. {who}", players)]


def open_pots(table: Table, player: Address) -> list[Pot]:
    """The pots that the player may still bid on."""
    if table.seals:
        if len(table.seals.unopened.get(player, ())) >= table.settings.max_pots:
            return []
        taken = [bid.pot for bid in sealed.own_bids(table, player)]
        return [pot for pot in POTS if pot not in taken]
    seat = table.seat(player)
    if len(seat.allocated) >= table.settings.max_pots:
        return []
    return [pot for pot in POTS if pot not in seat.allocated and pot not in seat.stakes]


def reallocations(table: Table, player: Address) -> list[Reallocate]:
    seat = table.seat(player)
    if table.seals or seat.reallocations >= table.settings.max_reallocations:
        return []
    sources = [pot for pot, stake in seat.stakes.items() if rules.reallocation_fee(table, stake) < stake]
    return [Reallocate(source, to) for source in sources for to in POTS if to not in seat.stakes]


def settles_from(table: Table) -> Seconds:
    """When the round can be settled. At a sealed table that waits for the seals."""
    return seals.deadline(table) if table.seals else table.end


def may_move(table: Table, player: Address, now: Seconds) -> bool:
    """Whether a round that has not ended is open to the player."""
    has_a_place = now >= table.start and is_welcome(table.settings.guests, player)
    return has_a_place and not rules.is_shut_out(table, player, now)


def legal(table: Table, player: Address, now: Seconds) -> list[Action]:
    """What a player may do. Its bids are at each end of the range, odd and even."""
    actions: list[Action] = [Claim()] if table.ledger.owed.get(player) else []
    if table.is_closed:
        return actions
    if now >= table.end:
        return [*actions, Settle()] if now >= settles_from(table) else actions
    if not may_move(table, player, now):
        return actions
    low = table.min_bid
    amounts = sorted({low, low + 1, 2 * low - 1, 2 * low})
    if table.seals:
        amounts = amounts if sealed.has_room_for_a_seal(table) else []
    elif not table.is_jammed:
        amounts = [amount for amount in amounts if amount <= table.space]
    actions += [Allocate(pot, amount) for pot in open_pots(table, player) for amount in amounts]
    return actions + list(reallocations(table, player))
