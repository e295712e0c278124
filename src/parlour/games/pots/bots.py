"""The house's tempers at Prudent Pot."""

from collections.abc import Iterator

from parlour.core.game import House
from parlour.core.moves import Action
from parlour.core.strategy import Strategy, Turn
from parlour.core.types import Address, Chips, Seconds
from parlour.games.pots import rules
from parlour.games.pots.actions import Allocate, Claim, Reallocate
from parlour.games.pots.rules import POTS, Pot, Table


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


def _best(turn: Turn[Table], *, bids: int, moves: int, margin: float = 0) -> Action | None:
    seat = turn.room.seat(turn.me)
    allowed = {Allocate: len(seat.allocated) < bids, Reallocate: seat.reallocations < moves}
    options = [(gain, action) for gain, action in gains(turn) if gain > margin and allowed[type(action)]]
    return max(options, key=lambda option: option[0])[1] if options else None


def _claim(turn: Turn[Table]) -> Action | None:
    return Claim() if turn.room.ledger.owed.get(turn.me) else None


def _part_left(turn: Turn[Table]) -> float:
    return (turn.room.end - turn.now) / turn.room.settings.duration


def prudent(turn: Turn[Table]) -> Action | None:
    """Makes one well-chosen bid, and moves it at most twice."""
    return _claim(turn) or _best(turn, bids=1, moves=2 if _part_left(turn) < 0.6 else 0)


def bold(turn: Turn[Table]) -> Action | None:
    """Bids high and early, likes Highest, and never backs down."""
    if len(turn.room.seat(turn.me).allocated) >= (1 if _part_left(turn) > 0.5 else 2):
        return _claim(turn)
    bids = [a for a in turn.legal if isinstance(a, Allocate) and a.amount >= turn.room.max_bid - 1]
    weights = [4 if bid.pot == rules.HIGHEST else 1 for bid in bids]
    return turn.random.choices(bids, weights)[0] if bids else _claim(turn)


def sly(turn: Turn[Table]) -> Action | None:
    """Watches, then strikes late."""
    return _claim(turn) or (_best(turn, bids=2, moves=1) if _part_left(turn) < 0.3 else None)


STRATEGIES: dict[str, Strategy[Table]] = {"prudent": prudent, "bold": bold, "sly": sly}


def cast(table: Table, now: Seconds, house: House) -> dict[int, str]:
    """Three bots play each round in which a person has a stake."""
    if now < table.end and not all(map(house.is_bot, table.seats)):
        return dict(enumerate(("prudent", "bold", "sly")))
    return {}
