"""What is fixed when a match is created."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from parlour.core.guests import check_guests
from parlour.kit import (
    DAY,
    NOBODY,
    YEAR,
    Address,
    BadInput,
    BadSetting,
    Chips,
    Json,
    Opening,
    Seconds,
    count,
    option,
    read_time,
    require_setting,
    span,
)

SIDES = {1: 3, 2: 9, 3: 15}
HOUSE_GOVERNORS = (0, 1, 2)
FOLLOWS: Any = None
"""The default of a setting that follows from `fair_play`."""
FAIR: Json = {"stake": 50, "reward": 20, "opener": "loser", "may_refuse": True, "quorum": 1}
CLASSIC: Json = {"stake": 10, "reward": 0, "opener": "x", "may_refuse": False, "quorum": 0}


@dataclass(frozen=True)
class Settings:
    """A match's settings, as its rules list them."""

    governors: tuple[Address, ...] | None = option(
        None, help="1 to 16 players who vote on levels. By default, the arcade's three."
    )
    stake: Chips = option(
        FOLLOWS, help="Chips that every bidder puts up. By default 50, or 10 without fair play."
    )
    reward: Chips = option(
        FOLLOWS,
        help="Chips for each level's chosen bidder, from the creator. By default 20, or 0 without fair play.",
    )
    lines: tuple[int, int, int] = option((3, 5, 5), help="Marks in a row that win each level.")
    opener: Literal["x", "loser"] = option(
        FOLLOWS, help="Who opens levels 2 and 3. By default the loser of the last, or X without fair play."
    )
    bomb: Literal["level", "match"] = option("level", help="What a bomb loses.")
    lobby: Seconds = option(DAY, read=read_time, help="Seconds to fill both seats.")
    move_time: Seconds = option(300, read=read_time, help="Seconds for a move. Running out loses the match.")
    bid_time: Seconds = option(120, read=read_time, help="Seconds for bids on the next level.")
    vote_time: Seconds = option(
        120, read=read_time, help="Seconds for the vote, or for the call of the toss."
    )
    reveal_time: Seconds = option(120, read=read_time, help="Seconds for a bidder to reveal a pressed cell.")
    treasury: Address | None = option(
        None, help="Who is owed slashed stakes. By default the players or, without fair play, the creator."
    )
    fair_play: bool = option(
        True, help="Closes the loopholes of the original rules.", since_edition=2, off=False
    )
    may_refuse: bool = option(
        FOLLOWS,
        help="Governors may vote for none of the proposals. By default, as fair play is.",
        since_edition=2,
        off=False,
    )
    quorum: int = option(
        FOLLOWS,
        help="The votes that even a lone proposal needs. By default 1, or 0 without fair play.",
        since_edition=2,
        off=0,
    )
    guests: tuple[Address, ...] = option(
        (), help="Those who alone may take the two seats, with commas.", since_edition=3, argument="hosting"
    )
    may_stop: bool = option(
        False, help="The creator may end it early, as a teacher would.", since_edition=3, argument="hosting"
    )


def resolve(opening: Opening) -> Settings:
    """Fills in the settings that follow from `fair_play`, and refuses what makes no game."""
    settings: Settings = opening.settings
    is_fair = settings.fair_play and opening.edition >= 3
    defaults: Json = FAIR if is_fair else CLASSIC | {"treasury": opening.creator}
    settings = replace(
        settings, **{name: value for name, value in defaults.items() if getattr(settings, name) is None}
    )
    _check(settings)
    return settings


def _check(settings: Settings) -> None:
    check_guests(settings.guests)
    governors = settings.governors or ()
    if not 1 <= len(governors) == len(set(governors)) <= 16:
        raise BadSetting("A match needs 1 to 16 governors, all different.", "governors")
    require_setting("quorum", settings.quorum, 0, len(governors))
    require_setting("stake", settings.stake, 0, 2**40)
    require_setting("reward", settings.reward, 0, 2**40)
    for line, side in zip(settings.lines, SIDES.values(), strict=True):
        if not 3 <= line <= side:
            raise BadSetting(
                f"A line on the {side} x {side} board has 3 to {side} marks, not {line}.", "lines"
            )
    for name in ("lobby", "move_time", "bid_time", "vote_time", "reveal_time"):
        require_setting(name, getattr(settings, name), 5, YEAR)
    if settings.treasury == NOBODY:
        raise BadSetting("treasury cannot be the zero address.", "treasury")


def house_settings(bot: Callable[[int], Address]) -> Json:
    return {"governors": [bot(number) for number in HOUSE_GOVERNORS]}


PLAY_NOW: Json = {"preset": "quick", "role": "player"}
PRESETS: dict[str, Json] = {
    "quick": {"move_time": 120, "bid_time": 8, "vote_time": 8, "reveal_time": 20},
    "friends": {},
    "slow": {"move_time": DAY, "bid_time": DAY, "vote_time": DAY, "reveal_time": DAY, "lobby": 7 * DAY},
}


def suggest(wishes: Json) -> Json:
    """Settings for a `preset` or a `length`, and a `role`. `original` turns fair play off.

    A quick match leaves time only for the part that its one person plays.
    """
    preset, role = str(wishes.get("preset", "quick")), wishes.get("role")
    if preset not in PRESETS:
        raise BadInput(f"The presets are: {', '.join(PRESETS)}.")
    suggested = dict(PRESETS[preset])
    if wishes.get("original"):
        suggested["fair_play"] = False
    elif wishes.get("fair_play", True):  # Stated, so that an earlier edition gets what it can of them.
        suggested |= {name: FAIR[name] for name in ("stake", "reward", "opener")}
    if type(length := wishes.get("length")) is int:
        suggested |= _times_for(length)
    elif preset == "quick" and role in ("bidder", "governor"):
        suggested |= {"bid_time": 150, "vote_time": 30} if role == "bidder" else {"vote_time": 60}
    return suggested | ({"governors": [wishes.get("creator")]} if role == "governor" else {})


def _times_for(length: Seconds) -> Json:
    """The deadlines for a match of some length. It has about 70 moves, and people seldom take a tenth of their time."""
    if not 60 <= length <= YEAR:
        raise BadInput("A match's length is from a minute to a year.")
    waits = dict.fromkeys(("bid_time", "vote_time", "reveal_time"), max(20, length // 20))
    return waits | {"move_time": max(60, length // 7), "lobby": max(DAY, length)}


def about(settings: Settings) -> str:
    sentences = [
        f"{span(settings.move_time)} a move, and {span(settings.bid_time)} for bids.",
        f"A bidder stakes {count(settings.stake, 'chip')} to earn {settings.reward:,}.",
    ]
    if settings.guests:
        sentences.append("The seats are kept for its guests.")
    if settings.may_stop:
        sentences.append("Its creator can end it early.")
    if not settings.fair_play:
        sentences.append("The rules are classic, loopholes and all.")
    return " ".join(sentences)
