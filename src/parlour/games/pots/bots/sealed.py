"""Bidding at a sealed table: it guesses the others' bids from the last rounds', and bids where that pays."""

from statistics import fmean

from parlour.games.pots.bots.forecast import value
from parlour.games.pots.rules.actions import Allocate
from parlour.games.pots.rules.sealed import own_bids
from parlour.games.pots.rules.table import POTS, Pot, Table
from parlour.kit import Action, Chips, Turn

ROUNDS_RECALLED = 5
SURPRISE = 0.35
"""How often a guess is of a bid that nobody has made lately."""


def best_forecast(turn: Turn[Table], *, bids: int, guesses: int) -> Action | None:
    """The bid that adds the most to its expected profit, until it has made that many. Its first is made even at a loss."""
    table, own = turn.room, own_bids(turn.room, turn.me)
    options = [action for action in turn.legal if isinstance(action, Allocate)]
    if len(own) >= bids or not options or turn.memory.get("passed") == table.round:
        return None
    outcomes = [_guess_the_pots(turn) for _ in range(guesses)]
    stakes = {bid.pot: bid.amount for bid in own}

    def profit(stakes: dict[Pot, Chips]) -> float:
        totals = (
            [total + stakes.get(pot, 0) for pot, total in zip(POTS, pots, strict=True)] for pots in outcomes
        )
        return fmean(value(table, pots, stakes) for pots in totals) - sum(stakes.values())

    profits = {bid: profit(stakes | {bid.pot: bid.amount}) for bid in options}
    best = max(options, key=lambda bid: profits[bid])
    if own and profits[best] <= profit(stakes):
        turn.memory["passed"] = table.round
        return None
    return best


def _guess_the_pots(turn: Turn[Table]) -> list[Chips]:
    """The five totals with one guess at everybody else's bids."""
    table, random = turn.room, turn.random
    assert table.seals
    recent = [
        [
            pot
            for pot, stakes in zip(POTS, result.stakes, strict=True)
            for player in stakes
            if player != turn.me
        ]
        for result in list(table.results)[-ROUNDS_RECALLED:]
    ]
    habits = [pot for pots in recent for pot in pots]
    sealed_so_far = sum(len(each) for player, each in table.seals.unopened.items() if player != turn.me)
    pots = list(table.pots)
    for _ in range(max(sealed_so_far, len(random.choice(recent)) if recent else 2)):
        pot = random.choice(habits if habits and random.random() > SURPRISE else POTS)
        pots[pot - 1] += random.randint(table.min_bid, table.max_bid)
    return pots
