"""Who has won a tank game, and who gets what of its prize."""

from enum import IntEnum

from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.kit import Address, Chips, Seconds


class Grade(IntEnum):
    """How a tank stands for the win. Under the classic rules a living tank is always unbeaten."""

    DEAD = 0
    ABSENT = 1
    REVIVED = 2
    UNBEATEN = 3


def grade(battle: Battle, tank: Tank, now: Seconds) -> Grade:
    if not tank.hearts:
        return Grade.DEAD
    if battle.is_absent(tank, now):
        return Grade.ABSENT
    return Grade.REVIVED if battle.has_full_fair_play and tank.death else Grade.UNBEATEN


def winners(battle: Battle, now: Seconds) -> list[Address]:
    """The tanks of the highest grade, in seat order. They would share the win if the game ended now."""
    grades = {player: grade(battle, tank, now) for player, tank in battle.tanks.items()}
    best = max(grades.values(), default=Grade.DEAD)
    return [player for player, own in grades.items() if own == best]


def prize(battle: Battle) -> Chips:
    return battle.settings.entry_fee * len(battle.seats) + sum(battle.donations.values())


def places(battle: Battle, now: Seconds) -> list[tuple[Address, Chips]]:
    """Everyone in order, with their prize, if the game ended now. After the winners, tanks are placed by their deaths."""
    total, first = prize(battle), winners(battle, now)
    others = sorted(
        (tank for player, tank in battle.tanks.items() if player not in first), key=lambda tank: -tank.death
    )
    percents = [*battle.settings.prizes[len(first) :], *[0] * len(others)]
    rest = [
        (tank.player, total * percent // 100 if tank.death else 0)
        for tank, percent in zip(others, percents, strict=False)
    ]
    share, odd = divmod(total - sum(chips for _, chips in rest), len(first))
    return [(player, share + (odd if player == first[0] else 0)) for player in first] + rest
