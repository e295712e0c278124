"""Numbers and players as a sentence has them."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from parlour.core.types import ADDRESS, NOBODY, Seconds

UNITS = ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))


def count(number: int, noun: str) -> str:
    """A number with its noun, such as `3 chips`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def span(seconds: Seconds) -> str:
    """A length of time in its two largest units: `2 days 3 hours`."""
    parts: list[tuple[int, str]] = []
    for size, unit in UNITS:
        number, seconds = divmod(seconds, size)
        if number or parts:
            parts.append((number, unit))
    return " ".join(count(number, unit) for number, unit in parts[:2] if number) or "0 seconds"


def period(seconds: Seconds) -> str:
    """What follows "every": `day`, or `2 days`."""
    return next((unit for size, unit in UNITS if seconds == size), span(seconds))


def listing(items: Iterable[str], joint: str = "and") -> str:
    """Items as a sentence lists them: `a, b and c`."""
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last


def with_names(text: str, names: Mapping[Any, str]) -> str:
    def name_of(address: str) -> str:
        if address == NOBODY:
            return "nobody"
        return names.get(address) or f"player {address[-4:]}"

    return ADDRESS.sub(lambda found: name_of(found[0]), text)


def claims(owed: Mapping[str, int]) -> list[str]:
    return [f"{player} can claim {count(chips, 'chip')}." for player, chips in owed.items() if chips]


def coins(wei: int) -> str:
    """An amount of a chain's coin, to three digits."""
    return f"{Decimal(f'{wei / 1e18:.3g}'):f}"
