"""What is fixed when a match is created."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from parlour.kit import (
    DAY,
    NOBODY,
    YEAR,
    Address,
    BadInput,
    BadSetting,
    Chips,
    Json,
    Seconds,
    count,
    option,
    read_time,
    require_setting,
    span,
)

SIDES = {1: 3, 2: 9, 3: 15}
HOUSE_GOVERNORS = (0, 1, 2)


@dataclass(frozen=True)
class Settings:
    """A match's settings, as its rules list them."""

    governors: tuple[Address, ...] | None = option(
        None, help="1 to 16 players who vote on levels. By default, the arcade's three."
    )
    stake: Chips = option(10, help="Chips that every bidder puts up.")
    reward: Chips = option(0, help="Chips for each level's chosen bidder. The creator pays in two rewards.")
    lines: tuple[int, int, int] = option((3, 5, 5), help="Marks in a row that win each level.")
    opener: Literal["x", "loser"] = option("x", help="Who opens levels 2 and 3: X, or the loser of the last.")
    bomb: Literal["level", "match"] = option("level", help="What a bomb loses.")
    lobby: Seconds = option(DAY, read=read_time, help="Seconds to fill both seats.")
    move_time: Seconds = option(300, read=read_time, help="Seconds for a move. Running out loses the match.")
    bid_time: Seconds = option(120, read=read_time, help="Seconds for bids on the next level.")
    vote_time: Seconds = option(
        120, read=read_time, help="Seconds for the vote, or for the call of the toss."
    )
    reveal_time: Seconds = option(120, read=read_time, help="Seconds for a bidder to reveal a pressed cell.")
    treasury: Address | None = option(None, help="Who is owed slashed stakes. By default, the creator.")
    fair_play: bool = option(
        False,
        help="Nobody must press a covered cell, a withheld reveal never pays, and copies are refused.",
        since_edition=2,
    )
    may_refuse: bool = option(False, help="Governors may vote for none of the proposals.", since_edition=2)
    quorum: int = option(
        0, help="The votes that a proposal needs, even if it is the only one.", since_edition=2
    )


def check(settings: Settings) -> None:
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


EVEN_RULES: Json = {"fair_play": True, "opener": "loser"}
"""They favour neither seat, as `bench.pace` shows."""
PLAY_NOW: Json = {"preset": "quick", "role": "player"}
PRESETS: dict[str, Json] = {
    "quick": {"move_time": 120, "bid_time": 8, "vote_time": 8, "reveal_time": 20},
    "friends": {},
    "slow": {"move_time": DAY, "bid_time": DAY, "vote_time": DAY, "reveal_time": DAY, "lobby": 7 * DAY},
}


def suggest(wishes: Json) -> Json:
    """Settings for a few wishes. A quick match leaves time only for the part that its one person plays."""
    preset, role = str(wishes.get("preset", "quick")), wishes.get("role")
    if preset not in PRESETS:
        raise BadInput(f"The presets are: {', '.join(PRESETS)}.")
    suggested = PRESETS[preset] | {"reward": 20}
    if not wishes.get("classic"):
        suggested |= EVEN_RULES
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
    return (
        f"{span(settings.move_time)} a move, and {span(settings.bid_time)} for bids. "
        f"A bidder stakes {count(settings.stake, 'chip')} to earn {settings.reward:,}. "
        f"{'Fair play is on' if settings.fair_play else 'The rules are classic'}."
    )
