"""The house's tempers at Prudent Pot."""

from parlour.games.pots.bots.forecast import gains
from parlour.games.pots.bots.hard import hard
from parlour.games.pots.bots.sealed import best_forecast
from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.actions import Allocate, Claim, Reallocate
from parlour.games.pots.rules.sealed import own_bids
from parlour.games.pots.rules.table import Table
from parlour.kit import Action, House, Seconds, Strategy, Turn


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
    if turn.room.seals:
        return _claim(turn) or best_forecast(turn, bids=1, guesses=20)
    return _claim(turn) or _best(turn, bids=1, moves=2 if _part_left(turn) < 0.6 else 0)


def bold(turn: Turn[Table]) -> Action | None:
    """Bids high and early, likes Highest, and never backs down."""
    made = len(own_bids(turn.room, turn.me)) or len(turn.room.seat(turn.me).allocated)
    if made >= (1 if _part_left(turn) > 0.5 else 2):
        return _claim(turn)
    bids = [a for a in turn.legal if isinstance(a, Allocate) and a.amount >= turn.room.max_bid - 1]
    weights = [4 if bid.pot == rules.HIGHEST else 1 for bid in bids]
    return turn.random.choices(bids, weights)[0] if bids else _claim(turn)


def sly(turn: Turn[Table]) -> Action | None:
    """Watches, then strikes late."""
    if turn.room.seals:
        return _claim(turn) or (best_forecast(turn, bids=2, guesses=20) if _part_left(turn) < 0.5 else None)
    return _claim(turn) or (_best(turn, bids=2, moves=1) if _part_left(turn) < 0.3 else None)


STRATEGIES: dict[str, Strategy[Table]] = {"prudent": prudent, "bold": bold, "sly": sly, "hard": hard}


def assign(table: Table, now: Seconds, house: House) -> dict[int, str]:
    """The house bots at a table.

    They play at table 1 and where they are invited: three of them, in each round in which a person has bid. The hard one
    plays too if it was asked for.
    """
    invited = house.invited()
    is_welcome = (table.id == 1 or bool(invited)) and "none" not in invited
    bidders = [*table.seats, *(table.seals.unopened if table.seals else ())]
    playing = ["prudent", "bold", "sly", "hard"][: 4 if "hard" in invited else 3]
    if is_welcome and now < table.end and not all(map(house.is_bot, bidders)):
        return dict(enumerate(playing))
    if table.is_closed:
        return {
            number: name for number, name in enumerate(playing) if table.ledger.owed.get(house.bot(number))
        }
    return {}
