"""Secret action points, without the cryptography: what moves where, and what of it shows."""

from collections.abc import Sequence

from parlour.games.tanks.rules import refusals, turns
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.kit import Address, Seconds, count

FULLEST_POOL = 2**16 - 1


def slots(battle: Battle, tank: Tank, now: Seconds) -> list[Address]:
    """Who gets a ciphertext: every living tank in range, so that nobody can tell which got the gift."""
    return [other.player for other in battle.in_range(tank, now) if other.hearts]


def deposit(battle: Battle, tank: Tank, now: Seconds) -> int:
    """The points that a transfer seals: all the tank's public ones, whatever the gift, as far as the pool has room."""
    return min(battle.public_points(tank, now), FULLEST_POOL - battle.pool)


def give(battle: Battle, tank: Tank, friend: Tank, points: int, now: Seconds) -> None:
    deposited = deposit(battle, tank, now)
    if points > tank.sealed + deposited:
        raise refusals.BadPool
    turns.spend(battle, tank, deposited, now)
    battle.pool += deposited
    tank.sealed += deposited - points
    friend.sealed += points


def bluff(battle: Battle, player: Address, now: Seconds) -> None:
    battle.require_playing(now)
    if not battle.settings.secret:
        raise refusals.NotSecret
    tank = turns.actor(battle, player, now)
    if not slots(battle, tank, now):
        raise refusals.OutOfRange("No living tank is in range, so a bluff would fool nobody.")
    give(battle, tank, tank, 0, now)


def transfer(
    battle: Battle, player: Address, deposited: int, withdrawn: int, slots: Sequence[Address], now: Seconds
) -> None:
    """The public side of a transfer that the contract has accepted."""
    tank = battle.tanks[player]
    if slots:
        turns.spend(battle, tank, 0, now)
    battle.attend(player, now)
    battle.bank(tank, now, withdrawn - deposited)
    battle.pool += deposited - withdrawn


def heir(battle: Battle, tank: Tank) -> Tank:
    """The first living tank along the chain of killers, or else the resigned one that ends it."""
    while not tank.hearts and tank.killer:
        tank = battle.tanks[tank.killer]
    return tank


def surrender(battle: Battle, player: Address) -> Address:
    tank = battle.tank(player)
    if not tank.holds_loot:
        raise refusals.NothingToSurrender
    killer = heir(battle, tank)
    killer.sealed += tank.sealed
    tank.sealed, tank.holds_loot = 0, False
    return killer.player


def assume_the_whole_pool(battle: Battle, player: Address) -> None:
    """Gives a player the whole pool in secret. An arcade does not know their balance, and it is at most that."""
    if player in battle.tanks:
        battle.tanks[player].sealed = battle.pool


def seen_by(battle: Battle, player: Address) -> Battle:
    if not battle.settings.secret:
        return battle
    seen = battle.copy()
    for tank in seen.tanks.values():
        if tank.player != player:
            tank.sealed = 0
    return seen


def own_secrets(battle: Battle, player: Address) -> str:
    tank = battle.tanks.get(player)
    return f"You also hold {count(tank.sealed, 'sealed point')}." if tank and tank.sealed else ""
