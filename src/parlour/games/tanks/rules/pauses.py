"""Pausing a game, by hand or for its quiet hours."""

import math

from parlour.games.tanks.rules import quiet, refusals
from parlour.games.tanks.rules.actions import Pause
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import DAY, Address, Seconds, Timekeeping, span

LONGEST_PAUSE = 4 * DAY
TOLERANCE = 60
"""A pause that ends within this many seconds of the schedule is left as it is."""


def latest_end(battle: Battle, now: Seconds) -> Seconds:
    return min(
        now + LONGEST_PAUSE, max(now, battle.paused_until) + battle.settings.most_pause - battle.paused_for
    )


def may_pause_at_once(battle: Battle, player: Address) -> bool:
    """Whether a player can pause the game without the tanks' agreement."""
    timekeeper = battle.settings.timekeeper
    if battle.has_full_fair_play:
        return player == timekeeper and player not in battle.tanks and player not in battle.removed
    return timekeeper is not None and player in (timekeeper, battle.creator)


def pause(battle: Battle, player: Address, until: Seconds, now: Seconds) -> None:
    if battle.phase(now) != "playing":
        raise refusals.NotPlaying
    if not may_pause_at_once(battle, player):
        raise refusals.NotTheTimekeeper
    if until <= (now if player == battle.settings.timekeeper else max(now, battle.paused_until)):
        raise refusals.BadPause("A pause must end later than now, and only the timekeeper can shorten one.")
    hold(battle, until, now, by=player)


def hold(battle: Battle, until: Seconds, now: Seconds, by: Address | None) -> None:
    """Makes the game go on at a time, and moves its deadlines to match."""
    if until > latest_end(battle, now):
        raise refusals.BadPause(f"The game can be paused for {span(latest_end(battle, now) - now)} at most.")
    assert battle.started is not None
    added = until - max(now, battle.paused_until)
    battle.started += added
    battle.heart_due += added
    battle.paused_for += added
    battle.paused_until, battle.paused_by = until, by
    battle.acted = None if battle.has_full_fair_play else until


def keep_time(battle: Battle, keeper: Address, now: Seconds, real_time: float) -> Timekeeping:
    """The pause that the quiet hours ask for. An embedded chain's clock stops with its arcade, so that may shorten one."""
    hours = quiet.parse_or_ignore(battle.settings.quiet)
    if hours is None or battle.settings.timekeeper != keeper or battle.phase(now) != "playing":
        return Timekeeping()
    start, end = hours.next_spell(real_time)
    is_quiet, resumes = start <= real_time, max(now, battle.paused_until)
    wanted = (
        min(now + math.ceil(end - real_time), latest_end(battle, now)) if is_quiet else now + TOLERANCE // 2
    )
    tanks_woke_it = battle.resumed is not None and now - battle.resumed <= real_time - start
    is_too_short = is_quiet and not tanks_woke_it and wanted > resumes + TOLERANCE
    is_too_long = battle.paused_by == keeper and resumes > wanted + TOLERANCE
    look_again_in = (end if is_quiet else start) - real_time
    return Timekeeping(Pause(wanted) if is_too_short or is_too_long else None, look_again_in)
