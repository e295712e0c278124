"""Promises that the contract keeps."""

from typing import Any

from parlour.games.tanks.rules import refusals, turns
from parlour.games.tanks.rules.actions import Goods
from parlour.games.tanks.rules.battle import Battle, Treaty
from parlour.games.tanks.rules.settings import MAX_CHIPS
from parlour.kit import Address, BadAmount, Chips, Seconds, count


def standing(battle: Battle, now: Seconds) -> list[Treaty]:
    """The offers that are open and the treaties that are in force."""
    if not battle.treaties or battle.phase(now) != "playing":
        return []
    epoch = battle.epoch(now)
    return [
        treaty
        for treaty in battle.treaties
        if treaty.state in ("offered", "in force") and epoch <= treaty.until
    ]


def pact_between(battle: Battle, a: Address, b: Address, now: Seconds) -> Treaty | None:
    for treaty in standing(battle, now):
        if treaty.kind == "pact" and treaty.state == "in force" and {treaty.offerer, treaty.target} == {a, b}:
            return treaty
    return None


def bounties_on(battle: Battle, target: Address, now: Seconds) -> list[Treaty]:
    return [treaty for treaty in standing(battle, now) if treaty.kind == "bounty" and treaty.target == target]


def releasable(battle: Battle, now: Seconds) -> list[Treaty]:
    live = {treaty.number for treaty in standing(battle, now)}
    if battle.has_full_fair_play and battle.phase(now) == "playing":  # A revival could yet undo these.
        live |= {treaty.number for treaty in battle.treaties if treaty.kind == "bounty" and treaty.winner}
    return [t for t in battle.treaties if t.chips and not t.released and t.number not in live]


def undo_the_kill(battle: Battle, revived: Address) -> None:
    """Under fair play, puts back in force each bounty that was won on a tank."""
    if not battle.has_full_fair_play:
        return
    for treaty in battle.treaties:
        if treaty.kind == "bounty" and treaty.target == revived and treaty.winner:
            treaty.state, treaty.winner = "in force", None


def bond_between(battle: Battle, a: Address, b: Address, now: Seconds) -> Chips:
    """The chips that either would forfeit by shooting the other."""
    pact = pact_between(battle, a, b, now)
    return pact.chips if pact else 0


def offer_pact(
    battle: Battle, player: Address, target: Address, until: int, bond: Chips, now: Seconds
) -> Treaty:
    _require_parties(battle, player, target, now)
    _require_until(battle, until, now)
    if not 0 <= bond <= MAX_CHIPS:
        raise BadAmount
    return _file(battle, "pact", player, target, until, chips=bond)


def offer_trade(
    battle: Battle, player: Address, target: Address, until: int, gives: Goods, asks: Goods, now: Seconds
) -> Treaty:
    _require_parties(battle, player, target, now)
    _require_until(battle, until, now)
    for half in (gives, asks):
        less, more = sorted((half.points, half.hearts))
        if less != 0 or not 0 < more < 2**16:
            raise BadAmount("Each half of a trade is either points or hearts, from 1 to 65,535.")
    turns.unseal(battle, battle.tanks[player], gives.points, now)  # A trade touches public points only.
    return _file(battle, "trade", player, target, until, gives=gives, asks=asks)


def post_bounty(
    battle: Battle, player: Address, target: Address, until: int, amount: Chips, now: Seconds
) -> Treaty:
    battle.require_playing(now)
    if not battle.tank(target).hearts:
        raise refusals.TargetIsDead
    _require_until(battle, until, now)
    if not 0 < amount <= MAX_CHIPS:
        raise BadAmount
    return _file(battle, "bounty", player, target, until, chips=amount, state="in force")


def decline(battle: Battle, player: Address, number: int, now: Seconds) -> Treaty:
    treaty = _offer_to(battle, player, number, now)
    treaty.state = "withdrawn"
    return treaty


def check_acceptance(battle: Battle, player: Address, number: int, now: Seconds) -> Treaty:
    treaty = _offer_to(battle, player, number, now)
    if treaty.gives and treaty.asks:
        tank = turns.actor(battle, player, now)
        other = turns.target(battle, tank, treaty.offerer, now)
        turns.target(battle, other, player, now)
        if treaty.asks.hearts or treaty.gives.hearts:
            turns.require_no_endgame(battle, now)
        if treaty.asks.hearts >= tank.hearts or treaty.gives.hearts >= other.hearts:
            raise refusals.TooFewHearts("A trade cannot take a tank's last heart.")
        turns.require_points(battle, tank, treaty.asks.points, now)
        if battle.public_points(other, now) < treaty.gives.points:
            raise refusals.TooFewPoints("The offerer does not have those points now.")
    else:
        _require_parties(battle, player, treaty.offerer, now)
        if pact_between(battle, player, treaty.offerer, now):
            raise refusals.AlreadyInPact
    return treaty


def accept(battle: Battle, player: Address, number: int, now: Seconds) -> Treaty:
    treaty = check_acceptance(battle, player, number, now)
    if treaty.gives and treaty.asks:
        tank, other = battle.tanks[player], battle.tanks[treaty.offerer]
        turns.spend(battle, tank, treaty.asks.points, now)
        battle.bank(tank, now, treaty.gives.points)
        battle.bank(other, now, treaty.asks.points - treaty.gives.points)
        tank.hearts += treaty.gives.hearts - treaty.asks.hearts
        other.hearts += treaty.asks.hearts - treaty.gives.hearts
        treaty.state = "ended"
    else:
        treaty.state = "in force"
        battle.ledger.take(player, treaty.chips)
    return treaty


def may_decline(battle: Battle, treaty: Treaty, player: Address) -> bool:
    return battle.edition >= 3 and treaty.state == "offered" and treaty.target == player


def may_withdraw(treaty: Treaty, player: Address) -> bool:
    if treaty.state == "offered":
        return player == treaty.offerer
    return treaty.kind == "pact" and player in (treaty.offerer, treaty.target) and player != treaty.leaving


def withdraw(battle: Battle, player: Address, number: int, now: Seconds) -> Treaty:
    battle.require_playing(now)
    treaty = _find(standing(battle, now), number)
    if not treaty or not may_withdraw(treaty, player):
        raise refusals.CannotWithdraw
    if treaty.state == "offered":
        treaty.state = "withdrawn"
    elif treaty.leaving:
        treaty.state = "ended"
    else:
        treaty.leaving = player
    return treaty


def release(battle: Battle, number: int, now: Seconds) -> dict[Address, Chips]:
    treaty = _find(releasable(battle, now), number)
    if not treaty:
        raise refusals.CannotRelease
    accepted = treaty.kind == "pact" and treaty.state not in ("offered", "withdrawn")
    payers = [treaty.offerer, treaty.target] if accepted else [treaty.offerer]
    shares = (
        {treaty.winner: treaty.chips * len(payers)} if treaty.winner else dict.fromkeys(payers, treaty.chips)
    )
    treaty.released = True
    for player, chips in shares.items():
        battle.ledger.owe(player, chips, why_released(treaty))
    return shares


def why_released(treaty: Treaty) -> str:
    if treaty.kind == "bounty":
        return "the bounty on a kill" if treaty.winner else "a bounty that nobody won"
    if treaty.winner:
        return "both bonds of a broken pact"
    if treaty.state in ("offered", "withdrawn"):
        return "the bond of an offer that was not taken"
    return "the bond of a pact that was kept"


def obstacle(battle: Battle, treaty: Treaty, now: Seconds) -> str | None:
    """Why an offer cannot be accepted as things stand, leaving aside the range, points and the timer."""
    if treaty.state != "offered":
        return None
    for player, goods in ((treaty.offerer, treaty.gives), (treaty.target, treaty.asks)):
        hearts = battle.tanks[player].hearts
        if not hearts:
            return f"{player} is dead"
        if goods and goods.hearts and battle.is_endgame(now):
            return "No heart is traded in the endgame"
        if goods and goods.hearts >= hearts:
            return f"{player} has {count(hearts, 'heart')}, and a trade cannot take the last"
    if treaty.kind == "pact" and pact_between(battle, treaty.offerer, treaty.target, now):
        return "These two already have a pact"
    return None


def _offer_to(battle: Battle, player: Address, number: int, now: Seconds) -> Treaty:
    battle.require_playing(now)
    treaty = _find(standing(battle, now), number)
    if not treaty or treaty.state != "offered" or treaty.target != player:
        raise refusals.NoSuchOffer
    return treaty


def _require_parties(battle: Battle, player: Address, other: Address, now: Seconds) -> None:
    turns.actor(battle, player, now, actions=0)
    if other == player:
        raise refusals.NotYourself
    if not battle.tank(other).hearts:
        raise refusals.TargetIsDead


def _require_until(battle: Battle, until: int, now: Seconds) -> None:
    if not battle.epoch(now) <= until < 2**32:
        raise refusals.BadLastEpoch(
            f"It is epoch {battle.epoch(now)}. A treaty must hold through that one at least."
        )


def _file(battle: Battle, kind: Any, offerer: Address, target: Address, until: int, **terms: Any) -> Treaty:
    treaty = Treaty(len(battle.treaties) + 1, kind, offerer, target, until, **terms)
    battle.treaties.append(treaty)
    battle.ledger.take(offerer, treaty.chips)
    return treaty


def _find(treaties: list[Treaty], number: int) -> Treaty | None:
    return next((treaty for treaty in treaties if treaty.number == number), None)
