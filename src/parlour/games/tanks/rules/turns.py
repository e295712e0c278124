"""What every action of a tank has in common: life, the timer, range and points."""

from parlour.games.tanks.rules import refusals
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.kit import Address, Seconds, count, span


def ready_at(battle: Battle, tank: Tank) -> Seconds:
    """When the action timer next lets the tank act."""
    return _ready_at(battle, tank, _wait_between_actions(battle)) if battle.settings.gap else 0


def ready_times(battle: Battle) -> list[Seconds]:
    """When each living tank may next act, if there is a timer."""
    wait = _wait_between_actions(battle)
    return [_ready_at(battle, tank, wait) for tank in battle.living()] if wait else []


def _wait_between_actions(battle: Battle) -> Seconds:
    gap = battle.settings.gap
    return gap * len(battle.living()) if gap and battle.settings.gap_scope == "game" else gap


def _ready_at(battle: Battle, tank: Tank, wait: Seconds) -> Seconds:
    own = 0 if tank.acted is None else tank.acted + wait
    shared = 0 if battle.acted is None else battle.acted + battle.settings.gap
    return max(own, shared)


def actor(battle: Battle, player: Address, now: Seconds, actions: int = 1) -> Tank:
    battle.require_playing(now)
    tank = battle.tank(player)
    if not tank.hearts:
        raise refusals.TankIsDead
    if battle.settings.gap and actions:
        if actions > 1:
            raise refusals.OneAtATime
        if now < ready_at(battle, tank):
            raise refusals.TooSoon(f"The action timer lets you act in {span(ready_at(battle, tank) - now)}.")
    return tank


def target(battle: Battle, tank: Tank, player: Address, now: Seconds, *, may_be_dead: bool = False) -> Tank:
    other = battle.tank(player)
    if other is tank:
        raise refusals.NotYourself
    distance, reach = battle.board.distance(tank.at, other.at), battle.reach(tank, now)
    if distance > reach:
        raise refusals.OutOfRange(f"The tanks are {distance} cells apart, and the range is {reach}.")
    if not other.hearts and not may_be_dead:
        raise refusals.TargetIsDead
    return other


def require_no_endgame(battle: Battle, now: Seconds) -> None:
    if battle.is_endgame(now):
        raise refusals.Endgame


def require_points(battle: Battle, tank: Tank, price: int, now: Seconds) -> None:
    if (held := battle.points(tank, now)) < price:
        # An arcade checks a plan as if the tank held every sealed point, so that figure may not be the player's.
        has = "fewer" if tank.sealed else f"{held:,}"
        raise refusals.TooFewPoints(f"That takes {count(price, 'point')}, and you have {has}.")


def unseal(battle: Battle, tank: Tank, price: int, now: Seconds) -> None:
    """Withdraws just the sealed points that are about to be spent, as a client does in a secret game."""
    withdrawn = min(tank.sealed, max(0, price - battle.public_points(tank, now)))
    tank.sealed -= withdrawn
    battle.pool -= withdrawn
    battle.bank(tank, now, withdrawn)


def spend(battle: Battle, tank: Tank, price: int, now: Seconds) -> None:
    """Pays for an action that has passed every check, and starts the timer."""
    if tank.sealed:
        unseal(battle, tank, price, now)
    battle.bank(tank, now, -price)
    tank.has_acted, tank.seen = True, tank.counted
    if battle.settings.gap:
        tank.acted = now
        if battle.settings.gap_scope == "game":
            battle.acted = now
