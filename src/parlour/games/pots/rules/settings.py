"""What is fixed when a table opens."""

from dataclasses import dataclass

from parlour.kit import (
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

MAX_CHIPS = 2**41
"""The most that a table's pots and pool hold together."""


@dataclass(frozen=True)
class Settings:
    """A table's settings, as its rules list them."""

    funds: Chips = option(500, help="Chips that the creator puts into the first round.")
    duration: Seconds = option(3600, read=read_time, help="Seconds in a round.")
    extend: Seconds = option(
        600, read=read_time, help="A move in the last this many seconds resets the timer to them."
    )
    winning_fee: int = option(2, help="Percent of a winning pot's payout that goes to the treasury.")
    reallocation_fee: int = option(5, help="Percent of a moved stake that goes to the next round.")
    bid_floor: Chips = option(1, help="The least that the minimum bid can be.")
    bid_cap: Chips = option(0, help="The most that the minimum bid can be, or 0 for no cap.")
    max_pots: int = option(5, help="Bids that one player may make in a round.")
    max_reallocations: int = option(10, help="Times that one player may move a stake in a round.")
    treasury: Address | None = option(None, help="Who gets the winning fees. By default, the creator.")
    fair_play: bool = option(
        False,
        help="The fee for moving a stake rounds up, and late moves can at most double a round's length.",
        since_edition=2,
    )


def check(settings: Settings) -> None:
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
FIRST_TABLE: Json = {"duration": 50, "extend": 8, "bid_floor": 10, "bid_cap": 100, "fair_play": True}


def suggest(wishes: Json) -> Json:
    """Settings from a preset, and perhaps the length of a round."""
    preset = str(wishes.get("preset", "friends"))
    if preset not in PRESETS:
        raise BadInput(f"The presets are: {', '.join(PRESETS)}.")
    suggested = PRESETS[preset] | {"fair_play": not wishes.get("classic")}
    if type(length := wishes.get("length")) is int:
        suggested |= {"duration": length, "extend": length // 8}
    return suggested


def about(settings: Settings) -> str:
    bids = (
        f"No bid is above {2 * settings.bid_cap:,} chips" if settings.bid_cap else "Bids grow with the pots"
    )
    return (
        f"Rounds last {span(settings.duration)}, with {count(settings.max_pots, 'bid')} each. {bids}. "
        f"{'Fair play is on' if settings.fair_play else 'The rules are classic'}."
    )
