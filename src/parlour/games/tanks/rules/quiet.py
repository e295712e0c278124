"""Quiet hours, such as "22:00-08:00 Europe/London weekends". They go by a real clock in a named time zone."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from parlour.core.zones import zone_called
from parlour.kit import BadSetting

_FORM = re.compile(
    r"(\d\d?)[:.](\d\d) ?(?:-|\u2013|to) ?(\d\d?)[:.](\d\d),? ([\w/+-]{1,40}),?( weekends)?", re.ASCII
)
_SATURDAY = 5


class Quiet(NamedTuple):
    start: time
    end: time
    zone: ZoneInfo
    weekends: bool

    def __str__(self) -> str:
        return f"from {self.start:%H:%M} to {self.end:%H:%M}{' and at weekends' if self.weekends else ''}, {self.zone} time"

    def next_spell(self, now: float) -> tuple[float, float]:
        """The start and the end of the quiet spell that holds now, or else of the next."""
        today = datetime.fromtimestamp(now, self.zone).date()
        days = [today + timedelta(days=ahead) for ahead in range(-1, 6)]
        spells = sorted(spell for day in days for spell in self._spells_of(day) if spell[1] > now)
        start, end = spells[0]
        for next_start, next_end in spells[1:]:
            if next_start <= end:
                end = max(end, next_end)
        return start, end

    def _spells_of(self, day: date) -> list[tuple[float, float]]:
        tomorrow = day + timedelta(days=1)
        spells = [(self._at(day, self.start), self._at(day if self.start < self.end else tomorrow, self.end))]
        if self.weekends and day.weekday() >= _SATURDAY:
            spells.append((self._at(day, time()), self._at(tomorrow, time())))
        return spells

    def _at(self, day: date, clock: time) -> float:
        return datetime.combine(day, clock, self.zone).timestamp()


def parse(text: str) -> Quiet:
    found = _FORM.fullmatch(" ".join(text.split()))
    if not found:
        raise BadSetting(
            'quiet is written as "22:00-08:00 Europe/London", and "weekends" may follow.', "quiet"
        )
    try:
        start, end = time(int(found[1]), int(found[2])), time(int(found[3]), int(found[4]))
    except ValueError:
        raise BadSetting("quiet has a time of day that does not exist.", "quiet") from None
    if start == end:
        raise BadSetting("quiet must end at another time than it starts.", "quiet")
    zone = zone_called(found[5])
    if zone is None:
        raise BadSetting(f"quiet names {found[5]!r}, which is no time zone. One is Europe/London.", "quiet")
    return Quiet(start, end, zone, bool(found[6]))


def parse_or_ignore(text: str) -> Quiet | None:
    """The quiet hours in a text, if it holds any. The contract takes any text, and a room must stay readable."""
    with suppress(BadSetting):
        return parse(text)
    return None
