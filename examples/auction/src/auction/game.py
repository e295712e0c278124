from dataclasses import dataclass

from parlour import kit
from parlour.kit import NOBODY, Address, Chips, Note, Seconds, option


@dataclass(frozen=True)
class Settings:
    prize: Chips = option(100, help="Chips that the seller puts up.")
    cap: Chips = option(300, help="The highest bid allowed.")
    clock: Seconds = option(
        20, help="Seconds to answer a bid. The first gets ten times that.", read=kit.read_time
    )


@dataclass(frozen=True)
class Bid(kit.Action):
    """Beat the top bid. If you end up first or second, you pay it."""

    amount: Chips = option(help="Your whole bid. A runner-up pays only the difference.")


@dataclass(frozen=True)
class Claim(kit.Action):
    """Collect what you are owed."""

    traits = kit.Trait.CLAIMS


class TooLate(kit.Refusal, code=100):
    """The auction is over."""


class BadBid(kit.Refusal, code=101):
    """A bid must beat somebody else's top bid, and keep within the cap."""


@dataclass(kw_only=True)
class Lot(kit.Room):
    settings: Settings
    leader: Address = NOBODY
    top_bid: Chips = 0
    runner_up: Address = NOBODY
    second_bid: Chips = 0
    ends_at: Seconds


def open_lot(id: int, opening: kit.Opening) -> Lot:
    settings = opening.settings
    kit.require_setting("prize", settings.prize, 1, 2**256 - 1)
    kit.require_setting("cap", settings.cap, 1, 2**256 - 1)
    kit.require_setting("clock", settings.clock, 5, kit.DAY)
    ledger, ends_at = kit.Ledger(opening=settings.prize), opening.time + 10 * settings.clock
    return Lot(id=id, creator=opening.creator, settings=settings, ledger=ledger, ends_at=ends_at)


def play(lot: Lot, move: kit.Move) -> list[Note]:
    if isinstance(move.action, Bid):
        return bid(lot, move.player, move.action.amount, move.time)
    amount = owed(lot, move.time).get(move.player)
    if not amount:
        raise kit.NothingToClaim
    lot.ledger.owe(move.player, -amount)
    lot.ledger.pay(move.player, amount)
    return [Note("claim", f"{move.player} claimed {amount:,}")]


def bid(lot: Lot, player: Address, amount: Chips, now: Seconds) -> list[Note]:
    if now >= lot.ends_at:
        raise TooLate
    if player == lot.leader or not lot.top_bid < amount <= lot.settings.cap:
        raise BadBid
    if player == lot.runner_up:
        lot.ledger.take(player, amount - lot.second_bid)
    else:
        lot.ledger.take(player, amount)
        lot.ledger.owe(lot.runner_up, lot.second_bid, "your bid, which is no longer one of the top two")
    lot.runner_up, lot.second_bid = lot.leader, lot.top_bid
    lot.leader, lot.top_bid, lot.ends_at = player, amount, now + lot.settings.clock
    return [Note("bid", f"{player} bid {amount:,}", {"target": lot.runner_up})]


def owed(lot: Lot, now: Seconds) -> dict[Address, Chips]:
    debts = kit.Ledger(owed=dict(lot.ledger.owed))
    if now >= lot.ends_at:
        debts.owe(lot.leader if lot.top_bid else lot.creator, lot.settings.prize)
        debts.owe(lot.creator, lot.top_bid + lot.second_bid)
    return debts.owed


def view(lot: Lot, now: Seconds) -> kit.Json:
    shown = ("leader", "top_bid", "runner_up", "second_bid", "ends_at")
    return {"prize": lot.settings.prize} | {name: getattr(lot, name) for name in shown}


def outcomes(lot: Lot, now: Seconds) -> list[kit.Outcome]:
    return [kit.Outcome({lot.leader: 1} if lot.top_bid else {})] if now >= lot.ends_at else []


GAME = kit.Game(
    name="auction",
    title="Dollar Auction",
    noun="lot",
    pitch="The highest bid wins the prize, and the two highest both pay. Know when to stop.",
    rules=kit.Rules(settings=Settings, actions=(Bid, Claim), open=open_lot, play=play, view=view, owed=owed),
    contract=kit.Contract(package="auction", names=("Auction",)),
    awaiting=lambda lot, now: kit.Awaiting(until=lot.ends_at),
    outcomes=outcomes,
)
