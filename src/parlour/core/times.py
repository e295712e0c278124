"""A length of time as people type it."""

import re
from fractions import Fraction

from parlour.core.errors import BadInput
from parlour.core.types import DAY, WEEK, Seconds

_UNITS = {
    spelling: seconds
    for spellings, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": DAY,
        "w week weeks": WEEK,
    }.items()
    for spelling in spellings.split()
}
_PART = r"(\d{1,15}(?:\.\d{1,9})?)\s*([a-z]+)\s*"


def read_time(typed: str) -> Seconds:
    """`90`, `90s`, `30m`, `1d`, `1h30m` or `2 days`."""
    text = typed.strip().lower()
    if re.fullmatch(r"[+-]?\d{1,30}", text):
        return int(text)
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART}){{1,5}}", text) else []
    if parts and all(unit in _UNITS for _, unit in parts):
        seconds = sum(Fraction(number) * _UNITS[unit] for number, unit in parts)
        if seconds.denominator == 1:
            return int(seconds)
    raise BadInput(f"{typed[:40]!r} is not a time in whole seconds, such as 90s, 30m or 1d.")


class FromNow(int):
    """Seconds that a command adds to the chain's time."""


def read_moment(typed: str) -> Seconds:
    """A time on the chain's clock or, after a plus sign, a time from now."""
    if typed.isascii() and typed.isdigit():
        return int(typed[:20])
    return FromNow(read_time(typed.removeprefix("+")))
