"""Actions as calls, and events as moves."""

from parlour.core.moves import values
from parlour.core.seals import Seal
from parlour.games.pots.rules.actions import Allocate, Begin, Claim, Collect, Fund, Reallocate, Settle, Stop
from parlour.games.pots.rules.play import settles_from
from parlour.games.pots.rules.settings import Settings
from parlour.games.pots.rules.table import Table
from parlour.kit import NOBODY, Action, Address, Call, Event, Json, Move, Opening, from_args, named_call

ROUNDS_PER_CLAIM = 64
_EVENTS: dict[str, type[Action]] = {
    "Funded": Fund,
    "Allocated": Allocate,
    "Reallocated": Reallocate,
    "Settled": Settle,
    "Claimed": Claim,
    "Collected": Collect,
    "Began": Begin,
    "Stopped": Stop,
}


def encode_settings(settings: Settings) -> Json:
    return values(settings) | {"treasury": settings.treasury or NOBODY}


def lead_up(table: Table, move: Move) -> list[Action]:
    """The settlement of a round whose time is up. It comes before a bid, and before a claim that it might add to."""
    if table.is_closed or move.time < settles_from(table):
        return []
    if isinstance(move.action, Allocate | Seal) or (isinstance(move.action, Claim) and table.seats):
        return [Settle()]
    return []


def calls(table: Table, player: Address, action: Action) -> list[Call]:
    match action:
        case Reallocate(source, target):
            return [
                named_call("Pots", table, player, action, round=table.round, source=source, target=target)
            ]
        case Claim(wanted):
            rounds = [round for round in table.rounds_owing(player) if wanted is None or round in wanted]
            return [
                named_call("Pots", table, player, action, rounds=batch) for batch in batches(rounds) or [[]]
            ]
    return [named_call("Pots", table, player, action, round=table.round)]


def batches(rounds: list[int]) -> list[list[int]]:
    return [rounds[n : n + ROUNDS_PER_CLAIM] for n in range(0, len(rounds), ROUNDS_PER_CLAIM)]


def read(event: Event) -> Opening | Move:
    args = event.args
    if event.name == "Created":
        raw = args["settings"]
        treasury = None if raw["treasury"] == NOBODY else raw["treasury"]
        return Opening(args["player"], from_args(Settings, raw, treasury=treasury), event.time)
    action = from_args(_EVENTS[event.name], args, from_=args.get("source"), to=args.get("target"))
    return Move(args.get("player", NOBODY), action, event.time)
