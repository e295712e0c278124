"""Settings, events and records, to and from the shapes that the rules use."""

from parlour.core.errors import Refusal
from parlour.core.moves import Action, Event, Move, Opening, from_args, values
from parlour.core.records import INVITATION, Record, RecordKind
from parlour.core.types import NOBODY, Json
from parlour.games.tanks import actions as do
from parlour.games.tanks import guests
from parlour.games.tanks.rules.battle import Battle
from parlour.games.tanks.settings import Settings

_EVENTS: dict[str, type[Action]] = {
    "Joined": do.Join,
    "Left": do.Leave,
    "Removed": do.Remove,
    "Donated": do.Donate,
    "Begun": do.Begin,
    "Started": do.Start,
    "Spawned": do.Spawn,
    "Claimed": do.Claim,
    "Moved": do.Move,
    "Shot": do.Shoot,
    "Gave": do.Give,
    "BoughtHeart": do.BuyHeart,
    "Upgraded": do.Upgrade,
    "Voted": do.Vote,
    "PactOffered": do.OfferPact,
    "TradeOffered": do.OfferTrade,
    "BountyPosted": do.PostBounty,
    "Accepted": do.Accept,
    "Withdrawn": do.Withdraw,
    "Released": do.Release,
    "TruceSigned": do.SignTruce,
    "Transferred": do.Transfer,
    "Surrendered": do.Surrender,
}


def encode_settings(settings: Settings) -> Json:
    return values(settings) | {
        "hex": settings.preset == "hex",
        "range_": settings.range,
        "shared_gap": settings.gap_scope == "game",
        "guests": bytes.fromhex(settings.guest_root[2:]) if settings.guest_root else bytes(32),
    }


def read(event: Event) -> Opening | Move:
    args = event.args
    if event.name == "Created":
        raw = args["settings"]
        settings = from_args(
            Settings,
            raw,
            preset="hex" if raw["hex"] else "square",
            range=raw["range_"],
            gap_scope="game" if raw["shared_gap"] else "tank",
            guests=None,
            guest_root="0x" + raw["guests"].hex() if any(raw["guests"]) else None,
        )
        return Opening(args["player"], settings, event.time)
    halves = {half: do.Goods(*args[half]) for half in ("gives", "asks") if half in args}
    action = from_args(_EVENTS[event.name], args, **halves)
    return Move(args.get("player", NOBODY), action, event.time, args.get("draw"))


def _check_guests(battle: Battle, record: Record) -> None:
    if (
        record.player != battle.creator
        or guests.root(guests.parse(record.body)) != battle.settings.guest_root
    ):
        raise Refusal("Only the creator can file a guest list, and it must have the game's root.")


def _check_bots(battle: Battle, record: Record) -> None:
    if record.player != battle.creator or battle.settings.guest_root:
        raise Refusal("Only the creator can invite the house bots, and only to a game without a guest list.")


RECORDS = {"guests": RecordKind(_check_guests), INVITATION: RecordKind(_check_bots)}
