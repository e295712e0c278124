"""What the clock alone does to a game, and what then falls to the keeper or to a client."""

from collections.abc import Iterator

from parlour.core.moves import Action, Note
from parlour.core.types import WEEK, Address, Seconds
from parlour.games.tanks.actions import Release, Spawn, Start, Surrender
from parlour.games.tanks.play import the_end
from parlour.games.tanks.rules import treaties, turns
from parlour.games.tanks.rules.battle import Battle


def next_change(battle: Battle, now: Seconds) -> Seconds | None:
    match battle.phase(now):
        case "lobby":
            return battle.closes
        case "drawing":
            return battle.closes + WEEK
        case "playing":
            timers = [turns.ready_at(battle, tank) for tank in battle.living()] if battle.settings.gap else []
            return min(
                time
                for time in (battle.time_of(battle.epoch(now) + 1), battle.heart_due, *timers)
                if time > now
            )
    return None


def tidings(battle: Battle, since: Seconds, now: Seconds) -> Iterator[tuple[Seconds, Note]]:
    verdict, end = battle.time_of(battle.jury_epoch + 1), battle.time_of(battle.last_epoch)
    if (
        (cursed := battle.jury_leader)
        and since < verdict <= now
        and verdict < end
        and battle.tanks[cursed].hearts
    ):
        yield verdict, Note("curse", f"The jury cursed {cursed}, who misses a point", {"target": cursed})
    if battle.phase(since) != (phase := battle.phase(now)):
        if phase == "over" and battle.ended is None:
            yield end, the_end(battle)
        elif phase == "cancelled":
            time = battle.closes + (WEEK if len(battle.seats) >= 2 else 0)
            yield time, Note("cancel", "The game was cancelled, and everyone is owed what they paid")


def draw_moment(battle: Battle, action: Action, now: Seconds) -> Seconds | None:
    if isinstance(action, Start) and battle.phase(now) == "drawing":
        return battle.closes
    return battle.heart_due if isinstance(action, Spawn) and _heart_is_due(battle, now) else None


def upkeep(battle: Battle, now: Seconds) -> Iterator[Action]:
    if battle.phase(now) == "drawing":
        yield Start()
    if _heart_is_due(battle, now):
        yield Spawn()
    for treaty in treaties.releasable(battle, now):
        yield Release(treaty.number)


def unasked(battle: Battle, now: Seconds) -> list[tuple[Address, Action]]:
    if not battle.settings.secret:
        return []
    return [(tank.player, Surrender()) for tank in battle.tanks.values() if tank.holds_loot]


def _heart_is_due(battle: Battle, now: Seconds) -> bool:
    return battle.phase(now) == "playing" and battle.settings.heart_every > 0 and now >= battle.heart_due
