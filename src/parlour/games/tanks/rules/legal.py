"""The actions that the rules accept now."""

from collections.abc import Iterator
from functools import lru_cache

from parlour.games.tanks.rules import actions as do
from parlour.games.tanks.rules import combat, lobby, secret, treaties, turns
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.games.tanks.rules.board import Board
from parlour.kit import Action, Address, Cell, Refusal, Seconds


def legal(battle: Battle, player: Address, now: Seconds) -> list[Action]:
    """What a player may do.

    Moves are single steps, and shots and gifts are one or all. Offers are left to the strategy to word. Resigning and
    pausing are left out, so that random play does not give up.
    """
    phase, tank = battle.phase(now), battle.tanks.get(player)
    actions: list[Action] = [do.Claim()] if player in lobby.owed(battle, now) else []
    if phase == "lobby" and _may_join(battle, player):
        actions.append(do.Join())
    if phase != "playing" or tank is None:
        return actions
    if tank.holds_loot:
        actions.append(do.Surrender())
    if battle.is_paused(now):
        return actions
    if not tank.holds_loot and combat.has_a_vote(battle, tank, now):
        actions += [do.Vote(other.player) for other in battle.living()]
    elif tank.hearts:
        actions += _fighting(battle, tank, now) if now >= turns.ready_at(battle, tank) else []
    if should_check_in(battle, tank, now):
        actions.append(do.CheckIn())
    return actions + list(bargaining(battle, tank, now))


def should_check_in(battle: Battle, tank: Tank, now: Seconds) -> bool:
    """Whether a living tank is more than half way to being absent."""
    if not battle.has_full_fair_play or not tank.hearts:
        return False
    return battle.epoch(now) > tank.seen + battle.settings.patience // 2


def _may_join(battle: Battle, player: Address) -> bool:
    if player in battle.seats or player in battle.removed:
        return False
    return battle.settings.guests is None or player in battle.settings.guests


def may_get_a_heart(battle: Battle, tank: Tank, now: Seconds) -> bool:
    if battle.is_endgame(now):
        return False
    return tank.hearts > 0 or not (tank.holds_loot or tank.has_resigned or battle.is_too_late_to_revive(now))


@lru_cache(maxsize=4096)
def _steps_from(board: Board, at: Cell) -> list[tuple[Cell, do.Move]]:
    return [(cell, do.Move((cell,))) for cell in board.neighbours(at)]


def _fighting(battle: Battle, tank: Tank, now: Seconds) -> Iterator[Action]:
    points, settings = battle.points(tank, now), battle.settings
    giveable = tank.sealed + secret.deposit(battle, tank, now) if settings.secret else points
    if points:
        taken = {other.at for other in battle.tanks.values()}
        yield from [step for cell, step in _steps_from(battle.board, tank.at) if cell not in taken]
    for other in battle.in_range(tank, now):
        if may_get_a_heart(battle, other, now):
            yield do.Give(other.player, hearts=1)
        if other.hearts and points:
            pact = treaties.pact_between(battle, tank.player, other.player, now)
            if (not pact or pact.chips) and not battle.is_cease_fire(now):
                most = 1 if settings.gap else min(points, other.hearts)
                forfeit = pact.chips if pact and battle.has_full_fair_play else 0
                yield from (do.Shoot(other.player, shots, forfeit) for shots in sorted({1, most}))
            yield from (do.Give(other.player, points=gift) for gift in sorted({1, giveable}) if giveable)
    if 0 < settings.heart_price <= points and not battle.is_endgame(now):
        yield do.BuyHeart()
    if combat.upgrade_price(battle, tank) <= points:
        yield do.Upgrade()
    if settings.secret and secret.slots(battle, tank, now):
        yield do.Bluff()


def bargaining(battle: Battle, tank: Tank, now: Seconds) -> Iterator[Action]:
    player = tank.player
    if battle.is_paused(now):
        return
    if tank.hearts and player not in battle.truce:
        yield do.SignTruce()
    elif tank.hearts and battle.settings.fair_play:
        yield do.LeaveTruce()
    for treaty in treaties.standing(battle, now):
        if treaties.may_withdraw(treaty, player):
            yield do.Withdraw(treaty.number)
        if treaties.may_decline(battle, treaty, player):
            yield do.Decline(treaty.number)
        if treaty.state == "offered" and treaty.target == player:
            try:
                treaties.check_acceptance(battle, player, treaty.number, now)
            except Refusal:
                continue
            yield do.Accept(treaty.number)
