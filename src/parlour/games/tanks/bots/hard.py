"""The strong bot. It searches each plan of a walk and then a kill, and weighs what it gains against the danger."""

import math
from collections.abc import Iterator

from parlour.games.tanks.rules import actions as do
from parlour.games.tanks.rules import combat, treaties, turns
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.kit import Action, Cell, Turn

LONGEST_WALK = 6
# Worth, in points. They were tuned by simulation, with other seeds than the docs' figures use.
KILL = 4.0
HEART = 2.0
RANGE = 3.2
"""In a crowd. With few foes left, points are better kept for shots."""
EXPOSURE, DUEL_EXPOSURE = 5.0, 1.2
"""For the hearts by which foes could overkill the tank. In a duel, nobody else profits from a fight."""


def hard(turn: Turn[Battle]) -> Action | None:
    battle, now = turn.room, turn.now
    me = battle.tanks[turn.me]
    points, price = battle.points(me, now), battle.settings.heart_price
    if not points or now < turns.ready_at(battle, me):
        return None
    distance = battle.board.distance
    rivals = {foe.player: battle.points(foe, now) for foe in battle.living() if foe is not me}
    foes = [battle.tanks[player] for player in rivals]

    def exposure(cell: Cell, hearts: int, without: Tank | None = None) -> float:
        """How dangerous a cell is. The two worst foes matter most, since each has a point to come and others to fear."""
        fire = sorted(
            (
                rivals[f.player] + 1 - max(0, distance(f.at, cell) - battle.reach(f, now))
                for f in foes
                if f is not without
            ),
            reverse=True,
        )
        worst = sum(share * max(0, shots) for share, shots in zip((1, 0.5), fire, strict=False))
        return (EXPOSURE if len(foes) > 1 else DUEL_EXPOSURE) * math.pow(max(0, worst - hearts + 1), 0.7)

    def plans() -> Iterator[tuple[float, Action | None]]:
        yield -exposure(me.at, me.hearts), None
        # It only heals. Between tanks that pile up hearts, a game runs out of time.
        if 0 < price <= points and me.hearts < battle.settings.hearts and not battle.is_endgame(now):
            yield HEART - price - exposure(me.at, me.hearts + 1), do.BuyHeart()
        if (
            (cost := combat.upgrade_price(battle, me)) <= points
            and len(foes) > 2
            and not battle.is_endgame(now)
            and me.range < battle.board.size - 1
        ):
            yield RANGE - cost - exposure(me.at, me.hearts), do.Upgrade()
        for cell, path in _paths(battle, me, min(points, LONGEST_WALK)).items():
            found = len(battle.hearts.intersection(path))
            walk = do.Move(path[:1] if battle.settings.gap else path) if path else None
            gain = HEART * found - len(path)
            if found or not battle.is_endgame(now):  # Ranges then grow faster than a tank can run.
                yield gain - exposure(cell, me.hearts + found) - 0.01, walk
            for foe in foes:
                if (
                    distance(cell, foe.at) <= battle.reach(me, now)
                    and not battle.is_cease_fire(now)
                    and len(path) + foe.hearts <= points
                    and not _is_ally(turn, foe)
                ):
                    loot = rivals[foe.player] * battle.settings.loot / 100
                    worth = (KILL if len(foes) > 1 else 1000) + loot - foe.hearts
                    shoot = do.Shoot(foe.player, 1 if battle.settings.gap else foe.hearts)
                    yield gain + worth - exposure(cell, me.hearts + found, foe), walk or shoot

    return max(plans(), key=lambda plan: plan[0])[1]


def _paths(battle: Battle, tank: Tank, steps: int) -> dict[Cell, tuple[Cell, ...]]:
    paths: dict[Cell, tuple[Cell, ...]] = {tank.at: ()}
    for cell, before in battle.board.routes(
        tank.at, {other.at for other in battle.tanks.values()}, steps
    ).items():
        paths[cell] = (*paths[before], cell)
    return paths


def _is_ally(turn: Turn[Battle], other: Tank) -> bool:
    if other.player in turn.memory.get("spared", ()):
        return True
    return treaties.pact_between(turn.room, turn.me, other.player, turn.now) is not None
