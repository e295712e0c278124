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
        now + LONGEST_PAUSE, max(now, battle.paused_until) + battle.settings.pause_limit - battle.paused_for
    )


def pause(battle: Battle, player: Address, until: Seconds, now: Seconds) -> None:
    if battle.phase(now) != "playing":
        raise refusals.NotPlaying
    timekeeper = battle.settings.timekeeper
    if timekeeper is None or player not in (timekeeper, battle.creator):
        raise refusals.NotTheTimekeeper
    resumes = max(now, battle.paused_until)
    if until <= (now if player == timekeeper else resumes):
        raise refusals.BadPause("A pause must end later than now, and only the timekeeper can shorten one.")
    if until > latest_end(battle, now):
        raise refusals.BadPause(f"The game can be paused for {span(latest_end(battle, now) - now)} at most.")

    assert battle.started is not None
    added = until - resumes
    battle.started += added
    battle.heart_due += added
    battle.paused_for += added
    battle.paused_until = battle.acted = until
    battle.paused_by = player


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
    is_too_short = is_quiet and wanted > resumes + TOLERANCE
    is_too_long = battle.paused_by == keeper and resumes > wanted + TOLERANCE
    look_again_in = (end if is_quiet else start) - real_time
    return Timekeeping(Pause(wanted) if is_too_short or is_too_long else None, look_again_in)
