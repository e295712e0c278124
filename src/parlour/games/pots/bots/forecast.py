"""What a move would be worth if it were the last of the round."""

from collections.abc import Iterator

from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.actions import Allocate, Reallocate
from parlour.games.pots.rules.table import POTS, Pot, Table
from parlour.kit import Action, Address, Chips, Turn


def value(table: Table, pots: list[Chips], stakes: dict[Pot, Chips]) -> float:
    """What these stakes would be paid if the round ended on these totals."""
    winning = [pot for pot in POTS if pots[pot - 1] > table.opening and rules.meets_its_rule(pot, pots)]
    gross = rules.gross_payouts(pots, winning)
    paid = sum(
        gross[pot] * stake / (pots[pot - 1] - table.opening) for pot, stake in stakes.items() if pot in gross
    )
    return paid * (100 - table.settings.winning_fee) / 100


def after(table: Table, player: Address, action: Action) -> tuple[list[Chips], dict[Pot, Chips], Chips]:
    """The totals and the player's stakes after a move, and what it costs."""
    pots, stakes, cost = list(table.pots), dict(table.seat(player).stakes), 0
    if isinstance(action, Allocate):
        pots[action.pot - 1] += action.amount
        stakes[action.pot] = cost = action.amount
    elif isinstance(action, Reallocate):
        stake = stakes.pop(action.from_)
        stakes[action.to] = stake - rules.reallocation_fee(table, stake)
        pots[action.from_ - 1] -= stake
        pots[action.to - 1] += stakes[action.to]
    return pots, stakes, cost


def gains(turn: Turn[Table]) -> Iterator[tuple[float, Action]]:
    """What each move would add to the player's profit, if it were the last of the round."""
    table = turn.room
    before = value(table, table.pots, table.seat(turn.me).stakes)
    for action in turn.legal:
        if isinstance(action, Allocate | Reallocate):
            pots, stakes, cost = after(table, turn.me, action)
            yield value(table, pots, stakes) - cost - before, action
