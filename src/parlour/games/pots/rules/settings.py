"""What is fixed when a table opens."""

from dataclasses import dataclass, replace
from typing import Any

from parlour.core.guests import check_guests
from parlour.core.typed import read_moment
from parlour.kit import (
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

MAX_CHIPS = 2**41
"""The most that a table's pots and pool hold together."""
USUAL_CAP = 1000
"""With it, a day's 10,000 play chips pay for five of the largest bids."""
FOLLOWS: Any = None
"""The default of a setting that follows from the others."""


@dataclass(frozen=True)
class Settings:
    """A table's settings, as its rules list them."""

    funds: Chips = option(500, help="Chips that the creator puts into the first round.")
    duration: Seconds = option(3600, read=read_time, help="Seconds in a round.")
    extend: Seconds = option(
        FOLLOWS,
        read=read_time,
        help="A move in the last this many seconds resets the timer to them. By default 600, or a sixth of a shorter round.",
    )
    winning_fee: int = option(
        2, help="Percent of a winning pot's payout that goes to the treasury, or else to the next round."
    )
    reallocation_fee: int = option(5, help="Percent of a moved stake that goes to the next round.")
    bid_floor: Chips = option(1, help="The least that the minimum bid can be.")
    bid_cap: Chips = option(
        FOLLOWS,
        help="The most that the minimum bid can be, or 0 for no cap. Under fair play, 1,000 by default.",
    )
    max_pots: int = option(5, help="Bids that one player may make in a round.")
    max_reallocations: int = option(10, help="Times that one player may move a stake in a round.")
    treasury: Address | None = option(
        None, help="Who gets the winning fees. By default nobody or, without fair play, the creator."
    )
    fair_play: bool = option(
        True, help="Closes the loopholes of the original rules.", since_edition=2, off=False
    )
    sealed: bool = option(
        False, help="Nobody sees a bid until the round closes.", since_edition=3, argument="format"
    )
    starts: Seconds = option(
        0,
        read=read_moment,
        help="The chain's time at which the first round starts, or a time from now, such as +5m. 0 is at once.",
        since_edition=3,
        argument="format",
    )
    rounds: int = option(
        0, help="How many rounds it plays, or 0 for no end.", since_edition=3, argument="format"
    )
    may_stop: bool = option(
        False, help="The creator may end it early, as a teacher would.", since_edition=3, argument="format"
    )
    guests: tuple[Address, ...] = option(
        (), help="Up to 64 players who alone may bid, with commas.", since_edition=3, argument="format"
    )


def resolve(opening: Opening) -> Settings:
    """Fills in the settings that follow from others, and refuses what makes no game."""
    settings: Settings = opening.settings
    if settings.extend is None:
        settings = replace(settings, extend=600 if settings.duration >= 600 else settings.duration // 6)
    if settings.fair_play and opening.edition >= 3:
        cap, treasury = max(USUAL_CAP, settings.bid_floor, settings.funds // 10), None
    else:
        cap, treasury = 0, opening.creator
    settings = replace(
        settings,
        bid_cap=cap if settings.bid_cap is None else settings.bid_cap,
        treasury=settings.treasury or treasury,
    )
    _check(settings)
    if settings.starts > opening.time + YEAR or settings.starts < 0:
        raise BadSetting("A table starts within a year.", "starts")
    return settings


def _check(settings: Settings) -> None:
    require_setting("funds", settings.funds, 0, MAX_CHIPS)
    require_setting("duration", settings.duration, 5, YEAR)
    require_setting("extend", settings.extend, 0, settings.duration)
    require_setting("winning_fee", settings.winning_fee, 0, 10)
    require_setting("reallocation_fee", settings.reallocation_fee, 0, 50)
    require_setting("bid_floor", settings.bid_floor, 1, 2**32)
    if settings.bid_cap:
        require_setting("bid_cap", settings.bid_cap, settings.bid_floor, 2**40)
    require_setting("max_pots", settings.max_pots, 1, 5)
    require_setting("max_reallocations", settings.max_reallocations, 0, 255)
    require_setting("rounds", settings.rounds, 0, 1_000_000)
    check_guests(settings.guests)
    if settings.treasury == NOBODY:
        raise BadSetting("treasury cannot be the zero address.", "treasury")


PRESETS: dict[str, Json] = {
    "friends": {"duration": 120, "extend": 15, "bid_floor": 10, "bid_cap": 250},
    "class": {
        "duration": 180,
        "extend": 10,
        "bid_floor": 10,
        "bid_cap": 50,
        "max_pots": 2,
        "max_reallocations": 2,
    },
    "slow": {},
}
FIRST_TABLE: Json = {"duration": 50, "extend": 8, "bid_floor": 10, "bid_cap": 100}


def suggest(wishes: Json) -> Json:
    """Settings for a `preset` and perhaps a round's `length`, or with `original`, those of the original game."""
    preset = str(wishes.get("preset", "friends"))
    if preset not in PRESETS:
        raise BadInput(f"The presets are: {', '.join(PRESETS)}.")
    if wishes.get("original"):
        return {"fair_play": False}
    suggested = PRESETS[preset] | {"sealed": bool(wishes.get("sealed"))}
    if type(length := wishes.get("duration") or wishes.get("length")) is int:
        suggested |= {"duration": length, "extend": length // 8}
    elif suggested["sealed"] and preset != "slow":  # Nobody answers a sealed bid, so a round needs less time.
        suggested["duration"] = 45
    if wishes.get("waits_for_friends"):
        suggested["starts"] = "+10m"
    if type(rounds := wishes.get("rounds")) is int:
        suggested["rounds"] = rounds
    if type(floor := wishes.get("bid_floor")) is int and "bid_cap" in suggested:
        suggested["bid_cap"] = max(suggested["bid_cap"], floor)
    if type(cap := wishes.get("bid_cap")) is int and cap > 0 and "bid_floor" in suggested:
        suggested["bid_floor"] = min(suggested["bid_floor"], cap)
    return suggested


def about(settings: Settings) -> str:
    rounds = f"{count(settings.rounds, 'round')} of" if settings.rounds else "Rounds last"
    sentences = [f"{rounds} {span(settings.duration)}, with {count(settings.max_pots, 'bid')} each."]
    if settings.starts:
        sentences.append("It waits for its players, and its creator can start it sooner.")
    if settings.sealed:
        sentences.append("Bids are sealed until the round closes.")
    sentences.append(
        f"No bid is above {2 * settings.bid_cap:,} chips." if settings.bid_cap else "Bids grow with the pots."
    )
    if settings.guests:
        sentences.append(f"{count(len(settings.guests), 'guest')} may bid.")
    if settings.may_stop:
        sentences.append("Its creator can end it early.")
    if settings.rounds or settings.may_stop:
        sentences.append(
            f"What is left at the end goes to its {'treasury' if settings.treasury else 'creator'}."
        )
    if not settings.fair_play:
        sentences.append("The rules are classic, loopholes and all.")
    return " ".join(sentences)
