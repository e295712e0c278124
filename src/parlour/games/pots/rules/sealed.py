"""Bidding at a sealed table."""

from parlour.core import seals
from parlour.games.pots.rules import refusals
from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.actions import Allocate
from parlour.games.pots.rules.table import DEPOSIT_IN_BIDS, NAMES, POTS, Seat, Table
from parlour.kit import Action, Address, Move, Note, Seconds, listing


def own_bids(table: Table, player: Address) -> list[Allocate]:
    """A player's sealed bids, as far as this copy of the table knows them."""
    if not table.seals:
        return []
    return [bid for bid in table.seals.made_by(player) if isinstance(bid, Allocate)]


def has_room_for_a_seal(table: Table) -> bool:
    """Whether one more deposit fits. As at an open table, the first and smallest always does."""
    assert table.seals
    deposit = table.seals.deposit
    return deposit <= table.space or (not table.seals.unopened and deposit == DEPOSIT_IN_BIDS)


def seal(table: Table, player: Address, action: Action, now: Seconds) -> Note:
    """Seals a bid. The contract cannot see a bad one, and would only refund it, so it is refused here."""
    rules.require_not_closed(table)
    rules.require_a_place(table, player, now)
    seals.require_room_for(table, player, now)
    if not has_room_for_a_seal(table):
        raise refusals.TableFull
    if isinstance(action, Allocate):
        _check(table, action, [bid.pot for bid in own_bids(table, player)])
    return seals.add(table, player, action, now)


def open_bids(table: Table, move: Move) -> list[Note]:
    """Puts opened bids in their pots, and keeps that much of each deposit."""
    notes = []
    for player, bids in seals.open(table, move).items():
        seat = Seat()
        for bid in bids:
            assert isinstance(bid, Allocate)
            if (
                bid.pot in POTS
                and bid.pot not in seat.stakes
                and table.min_bid <= bid.amount <= table.max_bid
            ):
                seat.allocated.add(bid.pot)
                seat.stakes[bid.pot] = bid.amount
                seat.paid += bid.amount
                table.pots[bid.pot - 1] += bid.amount
        seals.keep(table, player, seat.paid)
        if seat.stakes:
            table.seats[player] = seat
            staked = listing(f"{chips:,} on {NAMES[pot]}" for pot, chips in seat.stakes.items())
            notes.append(Note("bid", f"{player} had staked {staked}"))
        if len(seat.stakes) < len(bids):
            notes.append(
                Note("void", f"A bid by {player} broke the rules, and is refunded", {"target": player})
            )
    return notes


def _check(table: Table, bid: Allocate, pots_taken: list[int]) -> None:
    if bid.pot not in POTS:
        raise refusals.NoSuchPot
    if bid.pot in pots_taken:
        raise refusals.AlreadyAllocated
    if not table.min_bid <= bid.amount <= table.max_bid:
        raise refusals.BidOutOfRange(f"Bids are {table.min_bid:,} to {table.max_bid:,} chips in this round.")
