"""What the clock alone does to a game, what is then due, and whom the game waits for."""

from collections.abc import Iterator

from parlour.games.tanks.rules import agreements, combat, places, treaties, turns
from parlour.games.tanks.rules.actions import ConfirmTruce, Release, Spawn, Start, Surrender
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.games.tanks.rules.play import the_end, to_all
from parlour.kit import (
    WEEK,
    Action,
    Awaiting,
    Due,
    Headline,
    Note,
    Outcome,
    Seconds,
    places_by_score,
)

HEARTS_FOR_EACH_TANK = 4


def next_change(battle: Battle, now: Seconds) -> Seconds | None:
    match battle.phase(now):
        case "lobby":
            return battle.closes
        case "drawing":
            return battle.closes + WEEK
        case "playing" if battle.is_paused(now):
            return battle.paused_until
        case "playing":
            timers = turns.ready_times(battle)
            return min(
                time
                for time in (battle.time_of(battle.epoch(now) + 1), battle.heart_due, *timers)
                if time > now
            )
    return None


def clock_notes(battle: Battle, since: Seconds, now: Seconds) -> Iterator[tuple[Seconds, Note]]:
    if now < battle.paused_until or battle.ended is not None:
        return
    if since < battle.paused_until:
        since = battle.paused_until  # The pause has moved what was told before it.
        yield since, Note("resume", "The game goes on")
    verdict, end = battle.time_of(battle.jury_epoch + 1), battle.time_of(battle.last_epoch)
    if (
        (cursed := battle.jury_leader)
        and since < verdict <= now
        and verdict < end
        and battle.tanks[cursed].hearts
    ):
        yield verdict, Headline("curse", f"The jury cursed {cursed}, who misses a point", {"target": cursed})
    if battle.started is not None and battle.epoch(since) != battle.epoch(now):
        for epoch, note in _turning_points(battle):
            if since < battle.time_of(epoch) <= now and epoch < battle.last_epoch:
                yield battle.time_of(epoch), note
    if battle.phase(since) != (phase := battle.phase(now)):
        if phase == "over" and battle.ended is None:
            yield end, the_end(battle, now)
        elif phase == "cancelled":
            time = battle.closes + (WEEK if len(battle.seats) >= 2 else 0)
            yield (
                time,
                to_all(battle, "cancel", "The game was cancelled, and everyone is owed what they paid"),
            )


def _turning_points(battle: Battle) -> Iterator[tuple[int, Note]]:
    if battle.settings.cease_fire:
        yield battle.settings.cease_fire, Headline("pace", "The cease-fire is over")
    if battle.settings.endgame:
        yield (
            battle.endgame_epoch,
            Headline("pace", "The endgame has begun: no more hearts, and every range grows"),
        )
    if battle.has_full_fair_play:
        for tank in battle.living():
            text = f"{tank.player} is absent, and has no share in the win unless they act"
            yield battle.absent_from(tank), Note("absence", text, {"target": tank.player})


def draw_moment(battle: Battle, action: Action, now: Seconds) -> Seconds | None:
    if isinstance(action, Start) and battle.phase(now) == "drawing":
        return battle.closes
    return battle.heart_due if isinstance(action, Spawn) and _heart_is_due(battle, now) else None


def due(battle: Battle, now: Seconds) -> Iterator[Due]:
    if battle.started is None:
        if battle.phase(now) == "drawing":
            yield Due(Start())
        return
    if _heart_is_due(battle, now):
        yield Due(Spawn(), can_wait=_has_hearts_enough(battle))
    if (
        agreements.is_truce_agreed(battle, now)
        and battle.phase(now) == "playing"
        and not battle.is_paused(now)
    ):
        yield Due(ConfirmTruce())
    if battle.treaties:
        for treaty in treaties.releasable(battle, now):
            yield Due(Release(treaty.number))
    if battle.settings.secret:
        for tank in battle.tanks.values():
            if tank.holds_loot:
                yield Due(Surrender(), tank.player)


def _has_hearts_enough(battle: Battle) -> bool:
    """Whether the keeper can stop spawning, so that a game which is left alone costs it a bounded number of hearts."""
    return len(battle.hearts) >= min(HEARTS_FOR_EACH_TANK * len(battle.tanks), battle.board.cells // 4)


def awaiting(battle: Battle, now: Seconds) -> Awaiting:
    """Tanks with points to spend and jurors with a vote to cast, until the epoch ends."""
    phase = battle.phase(now)
    if phase == "lobby":
        return Awaiting(until=battle.closes)
    if phase != "playing":
        return Awaiting()
    if battle.is_paused(now):
        return Awaiting(until=battle.paused_until)
    players = [player for player, tank in battle.tanks.items() if _has_something_to_do(battle, tank, now)]
    return Awaiting(players, battle.time_of(battle.epoch(now) + 1))


def outcomes(battle: Battle, now: Seconds) -> list[Outcome]:
    if battle.phase(now) != "over":
        return []
    winners, after_every_death = places.winners(battle, now), battle.deaths + 1
    lasted = {
        player: after_every_death if player in winners else tank.death
        for player, tank in battle.tanks.items()
    }
    return [Outcome(places_by_score(lasted), winners=winners)]


def _has_something_to_do(battle: Battle, tank: Tank, now: Seconds) -> bool:
    if tank.hearts:
        return battle.points(tank, now) > 0
    return combat.has_a_vote(battle, tank, now)


def _heart_is_due(battle: Battle, now: Seconds) -> bool:
    if now < battle.heart_due or battle.is_paused(now) or not battle.settings.heart_every:
        return False
    return battle.phase(now) == "playing" and not battle.is_endgame(now)
