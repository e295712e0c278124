"""What tanks do, living and dead."""

from collections.abc import Sequence

from parlour.games.tanks.rules import refusals, secret, treaties, turns
from parlour.games.tanks.rules.battle import Battle, Tank, Treaty
from parlour.kit import Address, BadAmount, Cell, Chips, Seconds, count, span

MAX_STEPS = 32
MOST_DEATHS = 2**30 - 1


def move(battle: Battle, player: Address, path: Sequence[Cell], now: Seconds) -> int:
    """Moves a tank along a path, and returns the hearts that it picked up."""
    if len(path) > MAX_STEPS:
        raise refusals.BadStep(f"One move takes at most {MAX_STEPS} steps.")
    tank = turns.actor(battle, player, now, len(path))
    if not path:
        raise BadAmount("A move takes at least one step.")
    turns.require_points(battle, tank, len(path), now)
    taken = {other.at for other in battle.tanks.values() if other is not tank}
    for here, there in zip([tank.at, *path], path, strict=False):
        if not battle.board.has(there) or battle.board.distance(here, there) != 1:
            raise refusals.BadStep(f"{there} is not a cell of the board next to {here}.")
        if there in taken:
            raise refusals.CellTaken(f"Another tank is on {there}.")

    turns.spend(battle, tank, len(path), now)
    found = battle.hearts.intersection(path)
    battle.hearts -= found
    tank.hearts += len(found)
    tank.at = path[-1]
    return len(found)


def shoot(
    battle: Battle, player: Address, target: Address, shots: int, forfeit: Chips | None, now: Seconds
) -> Treaty | None:
    """Shoots a tank, and returns the bonded pact that the shot broke, if any. A `forfeit` of `None` sets no limit."""
    tank = turns.actor(battle, player, now, shots)
    victim = turns.target(battle, tank, target, now)
    if battle.is_cease_fire(now):
        left = battle.time_of(battle.settings.cease_fire) - now
        raise refusals.CeaseFire(f"The cease-fire holds for another {span(left)}.")
    if shots < 1:
        raise BadAmount("Fire at least one shot.")
    if shots > victim.hearts:
        raise refusals.TooFewHearts(f"That tank has only {count(victim.hearts, 'heart')}.")
    turns.require_points(battle, tank, shots, now)
    pact = treaties.pact_between(battle, player, target, now)
    if pact and not pact.chips:
        raise refusals.PactForbids(f"Your pact forbids that shot through epoch {pact.until}.")
    if pact and battle.has_full_fair_play and forfeit is not None and pact.chips > forfeit:
        raise refusals.WouldForfeit(
            f"That shot would break a pact, and cost you its bond of {count(pact.chips, 'chip')}. "
            f"To fire it, give a forfeit of {pact.chips}."
        )

    turns.spend(battle, tank, shots, now)
    battle.bank(victim, now)
    victim.hearts -= shots
    if battle.settings.fair_play:
        battle.truce = []
    if pact:
        pact.state, pact.winner = "won", target
    if not victim.hearts:
        for bounty in treaties.bounties_on(battle, target, now):
            bounty.state, bounty.winner = "won", player
        _die(battle, victim, tank, now)
    return pact


def give(battle: Battle, player: Address, target: Address, points: int, hearts: int, now: Seconds) -> None:
    tank = turns.actor(battle, player, now)
    friend = turns.target(battle, tank, target, now, may_be_dead=hearts != 0)
    if (points == 0) == (hearts == 0) or min(points, hearts) < 0:
        raise BadAmount("Give either points or hearts, and at least one.")
    if points:
        turns.require_points(battle, tank, points, now)
        if battle.settings.secret:
            secret.give(battle, tank, friend, points, now)
        else:
            turns.spend(battle, tank, points, now)
            battle.bank(friend, now, points)
        return
    turns.require_no_endgame(battle, now)
    if hearts > tank.hearts:
        raise refusals.TooFewHearts(f"You have only {count(tank.hearts, 'heart')}.")
    if not friend.hearts:
        _require_revivable(battle, friend, now)

    turns.spend(battle, tank, 0, now)
    battle.bank(friend, now)
    if not friend.hearts:
        battle.truce = []
        treaties.undo_the_kill(battle, target)
    tank.hearts -= hearts
    friend.hearts += hearts
    if not tank.hearts:
        _die(battle, tank, friend, now)


def buy_heart(battle: Battle, player: Address, now: Seconds) -> None:
    tank = turns.actor(battle, player, now)
    if not battle.settings.heart_price:
        raise refusals.NoHeartsForSale
    turns.require_no_endgame(battle, now)
    turns.require_points(battle, tank, battle.settings.heart_price, now)
    turns.spend(battle, tank, battle.settings.heart_price, now)
    tank.hearts += 1


def upgrade_price(battle: Battle, tank: Tank) -> int:
    perimeter = (tank.range + 1) * len(battle.board.steps)
    return battle.settings.upgrade_price or perimeter + perimeter // 10


def upgrade(battle: Battle, player: Address, now: Seconds) -> None:
    tank = turns.actor(battle, player, now)
    turns.require_points(battle, tank, upgrade_price(battle, tank), now)
    turns.spend(battle, tank, upgrade_price(battle, tank), now)
    tank.range += 1


def has_voted(battle: Battle, player: Address, now: Seconds) -> bool:
    return player in battle.votes and battle.jury_epoch == battle.epoch(now)


def has_a_vote(battle: Battle, tank: Tank, now: Seconds) -> bool:
    if tank.hearts or tank.has_resigned or battle.epoch(now) < tank.votes_from:
        return False
    return not has_voted(battle, tank.player, now)


def vote(battle: Battle, player: Address, target: Address, now: Seconds) -> None:
    battle.require_playing(now)
    juror = battle.tank(player)
    if juror.hearts:
        raise refusals.TankIsAlive
    if juror.holds_loot:
        raise refusals.MustSurrender
    if juror.has_resigned:
        raise refusals.HasResigned
    if has_voted(battle, player, now):
        raise refusals.AlreadyVoted
    if battle.epoch(now) < juror.votes_from:
        raise refusals.AlreadyVoted("The dead vote from the epoch after their death.")
    if not battle.tank(target).hearts:
        raise refusals.TargetIsDead("Vote for a living tank.")

    if battle.jury_epoch != battle.epoch(now):
        if battle.jury_leader:
            battle.bank(battle.tanks[battle.jury_leader], now)  # The last verdict, before it is forgotten.
        battle.jury_epoch, battle.votes = battle.epoch(now), {}
    battle.votes[player] = target
    juror.seen = battle.epoch(now)
    (leader, most), *second = battle.tally(now).most_common(2)
    battle.jury_leader = None if second and second[0][1] == most else leader


def resign(battle: Battle, player: Address, now: Seconds) -> None:
    if not (battle.has_full_fair_play and battle.is_paused(now)):
        battle.require_playing(now)
    tank = battle.tank(player)
    if not tank.hearts:
        raise refusals.TankIsDead
    battle.bank(tank, now)
    tank.hearts, tank.killer, tank.has_resigned = 0, None, True
    _count_a_death(battle, tank, now)


def _require_revivable(battle: Battle, tank: Tank, now: Seconds) -> None:
    if tank.holds_loot:
        raise refusals.MustSurrender
    if tank.has_resigned:
        raise refusals.HasResigned
    if battle.is_too_late_to_revive(now) or battle.deaths + len(battle.living()) >= MOST_DEATHS:
        raise refusals.NoRevival


def _die(battle: Battle, tank: Tank, killer: Tank, now: Seconds) -> None:
    loot = tank.banked * battle.settings.loot // 100
    tank.banked -= loot
    killer.banked += loot
    tank.looted = loot
    tank.killer = killer.player
    tank.holds_loot = battle.settings.secret and battle.settings.loot > 0
    if battle.settings.fair_play:
        tank.votes_from = battle.epoch(now) + 1
    _count_a_death(battle, tank, now)


def _count_a_death(battle: Battle, tank: Tank, now: Seconds) -> None:
    battle.deaths += 1
    battle.last_to_die, tank.seen = tank.player, battle.epoch(now)
    if not (battle.has_full_fair_play and tank.death):
        tank.death = battle.deaths
    battle.truce = []
    if len(battle.living()) == 1:
        battle.end(now)
