"""Settings and actions as calls, and events as moves."""

from dataclasses import astuple

from parlour.core.moves import values
from parlour.games.tanks.rules import actions as do
from parlour.games.tanks.rules import guests
from parlour.games.tanks.rules.battle import Battle
from parlour.games.tanks.rules.settings import Settings
from parlour.kit import (
    NOBODY,
    Action,
    Address,
    BadAmount,
    Call,
    Event,
    Json,
    Move,
    Opening,
    from_args,
    named_call,
)

MOVE, SHOOT, GIVE_POINTS, GIVE_HEARTS, BUY_HEART, UPGRADE = range(6)
_EVENTS: dict[str, type[Action]] = {
    "Joined": do.Join,
    "Left": do.Leave,
    "Removed": do.Remove,
    "Donated": do.Donate,
    "Begun": do.Begin,
    "Cancelled": do.Cancel,
    "Stopped": do.Stop,
    "Paused": do.Pause,
    "PauseAsked": do.Pause,
    "ResumeAsked": do.Resume,
    "CheckedIn": do.CheckIn,
    "Declined": do.Decline,
    "TruceConfirmed": do.ConfirmTruce,
    "Resigned": do.Resign,
    "TruceLeft": do.LeaveTruce,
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
        "timekeeper": settings.timekeeper or NOBODY,
        "shared_gap": settings.gap_scope == "game",
        "guests": bytes.fromhex(settings.guest_root[2:]) if settings.guest_root else bytes(32),
    }


def calls(battle: Battle, player: Address, action: Action) -> list[Call]:
    """An action's calls. In a secret game, the player's client adds the vault's key to a join, and makes each proof."""
    contract = "Treaties" if isinstance(action, do.TREATY_ACTIONS) else "Tanks"
    more: Json = {}
    match action:
        case do.Join(listed):
            listed = listed or battle.settings.guests
            more = {"proof": guests.proof(listed, player) if listed else [], "key": (0, 0)}
        case do.Shoot(target, shots, forfeit) if not (forfeit and battle.has_full_fair_play):
            return [
                Call(contract, "shoot", {"id": battle.id, "player": player, "target": target, "shots": shots})
            ]
        case do.Pause() if battle.has_full_fair_play and player in battle.tanks:
            contract = "Treaties"
        case do.OfferTrade(gives=gives, asks=asks):
            more = {"gives": astuple(gives), "asks": astuple(asks)}
        case do.ActTogether(actions):
            steps = [cell for each in actions if isinstance(each, do.Move) for cell in each.path]
            more = {"orders": [_order(each) for each in actions], "steps": steps}
        case do.Surrender():
            contract, more = "Vault", {"proof": []}
        case do.Bluff():
            nothing = {"merge": False, "deposit": 0, "withdraw": 0, "slots": [], "proof": []}
            return [Call("Vault", "transfer", {"id": battle.id, "player": player} | nothing)]
    return [named_call(contract, battle, player, action, **more)]


def _order(action: do.Order) -> Json:
    """An action as `Order` in orders.vy has it."""
    match action:
        case do.Move(path):
            return {"verb": MOVE, "target": NOBODY, "amount": len(path)}
        case do.Shoot(target, shots):
            return {"verb": SHOOT, "target": target, "amount": shots}
        case do.Give(target, points, hearts) if points and hearts:
            raise BadAmount("Give either points or hearts, and at least one.")
        case do.Give(target, points, hearts):
            return {
                "verb": GIVE_POINTS if points else GIVE_HEARTS,
                "target": target,
                "amount": points or hearts,
            }
    return {"verb": BUY_HEART if isinstance(action, do.BuyHeart) else UPGRADE, "target": NOBODY, "amount": 0}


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
    # The contract has checked a shot's forfeit, and does not log it.
    action = from_args(_EVENTS[event.name], args, forfeit=None, **halves)
    return Move(args.get("player", NOBODY), action, event.time, args.get("draw"))
