"""Prudent Pot: late in each round, bids for the largest share of a pot that would then win."""

from parlour.bots import Turn
from parlour.games.pots import Allocate, Table


def strategy(turn: Turn[Table]) -> Allocate | None:
    table = turn.room
    if table.end - turn.now > table.settings.duration / 4 or table.seat(turn.me).stakes:
        return None
    bids = [action for action in turn.legal if isinstance(action, Allocate)]
    winning = [bid for bid in bids if would_win(table, bid)]
    return max(winning, key=lambda bid: bid.amount / (table.pots[bid.pot - 1] + bid.amount), default=None)


def would_win(table: Table, bid: Allocate) -> bool:
    trial = table.copy()
    trial.pots[bid.pot - 1] += bid.amount
    return bid.pot in trial.winning
