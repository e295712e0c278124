"""Numbers, lists and times as people type them."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.types import ADDRESS, DAY, WEEK, Seconds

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
_WHOLE = re.compile(r"[+-]?(\d{1,78}|\d{1,3}([,\s'\u2019_]\d{3}){1,4})")
_PART = r"(\d{1,15}(?:\.\d{1,9})?)\s*([a-z]+)\s*"


def read_number(typed: str) -> int:
    """A whole number, such as `1000` or `1,000`."""
    text = _tidy(typed)
    if not _WHOLE.fullmatch(text):
        raise BadInput(f"give a whole number, not {typed[:40]!r}.")
    return int(re.sub(r"[^\d-]", "", text))


def read_numbers(typed: str) -> list[int]:
    """A list of whole numbers, such as `1,2` or `(1 2)`."""
    parts = re.findall(r"[^][()\s,;/%]+", _tidy(typed))
    if not parts or not all(map(_WHOLE.fullmatch, parts)):
        raise BadInput(f"{typed[:40]!r} is not a list of whole numbers, such as 1,2.")
    return [read_number(part) for part in parts]


def read_players(typed: str) -> list[str]:
    """A list of names or addresses. A name may hold spaces, so names need commas between them."""
    if all(map(ADDRESS.fullmatch, typed.split())):
        return typed.split()
    return [part.strip() for part in re.split(r"[,;\n]", typed) if part.strip()]


def read_time(typed: str) -> Seconds:
    """A length of time in seconds, from `90`, `90s`, `30m`, `1d`, `1h30m` or `2 days`."""
    text = _tidy(typed).lower()
    if _WHOLE.fullmatch(text):
        return read_number(text)
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART}){{1,5}}", text) else []
    if parts and all(unit in _UNITS for _, unit in parts):
        seconds = sum(Fraction(number) * _UNITS[unit] for number, unit in parts)
        if seconds.denominator == 1:
            return int(seconds)
    raise BadInput(f"{typed[:40]!r} is not a time in whole seconds, such as 90s, 30m or 1d.")


class FromNow(NamedTuple):
    """A moment that was given as a wait, such as `+8h`."""

    wait: Seconds

    def after(self, now: Seconds | None) -> Seconds:
        if now is None:
            raise BadInput("there is no present to count from here. Give the time on the game's clock.")
        return now + self.wait


def read_moment(typed: str) -> Seconds | FromNow:
    """A time on the chain's clock or, after a plus sign, a time from now."""
    text = _tidy(typed)
    return read_number(text) if text.isdecimal() else FromNow(read_time(text.removeprefix("+")))


def _tidy(typed: str) -> str:
    """Text with plain digits and a plain minus. Phones may give full-width ones."""
    return unicodedata.normalize("NFKC", typed).replace("\u2212", "-").strip()
