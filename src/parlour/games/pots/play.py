"""Moves in and out of the rules: which are legal, what each does, and how the chain tells of it."""

from collections.abc import Iterator

from parlour.core.game import House
from parlour.core.moves import Action, Event, Move, Note, Opening, from_args
from parlour.core.types import NOBODY, Address, Seconds
from parlour.core.wording import count, listing
from parlour.games.pots import rules
from parlour.games.pots.actions import Allocate, Claim, Collect, Fund, Reallocate, Settle
from parlour.games.pots.rules import NAMES, POTS, Pot, Table
from parlour.games.pots.settings import MAX_CHIPS, Settings

_EVENTS: dict[str, type[Action]] = {
    "Funded": Fund,
    "Allocated": Allocate,
    "Reallocated": Reallocate,
    "Settled": Settle,
    "Claimed": Claim,
    "Collected": Collect,
}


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
    best = max(result.won, key=result.won.__getitem__)
    pots = listing(NAMES[pot] for pot in result.winning)
    return [
        Note(
            "win", f"{pots} won round {result.round}. {best} took the most: {count(result.won[best], 'chip')}"
        )
    ]


def read(event: Event) -> Opening | Move:
    args = event.args
    if event.name == "Created":
        return Opening(args["player"], Settings(**args["settings"]), event.time)
    action = from_args(_EVENTS[event.name], args, from_=args.get("source"), to=args.get("target"))
    return Move(args.get("player", NOBODY), action, event.time)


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
    return [Reallocate(source, to) for source in seat.stakes for to in POTS if to not in seat.stakes]


def legal(table: Table, player: Address, now: Seconds) -> list[Action]:
    """Bids are at each end of the range, odd and even."""
    actions: list[Action] = [Claim()] if table.ledger.owed.get(player) else []
    if now >= table.end:
        return [*actions, Settle()]
    low, room = table.min_bid, MAX_CHIPS - sum(table.pots) - table.pool
    amounts = [amount for amount in sorted({low, low + 1, 2 * low - 1, 2 * low}) if amount <= room]
    actions += [Allocate(pot, amount) for pot in open_pots(table, player) for amount in amounts]
    return actions + list(reallocations(table, player))


def next_change(table: Table, now: Seconds) -> Seconds | None:
    return table.end if now < table.end else None


def chores(table: Table, now: Seconds, house: House) -> Iterator[tuple[None, Action]]:
    """A round in which nobody bid is left, so that an idle table mines nothing."""
    if table.seats and now >= table.end:
        yield None, Settle()
