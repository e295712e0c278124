"""Time zones, from the `tzdata` package alone. `ZoneInfo` would prefer the system's data, which may be years old."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo


def zone_called(name: str) -> ZoneInfo | None:
    """The zone with that name, in any letter case."""
    known = _names().get(name.lower())
    return _zone(known) if known else None


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text().split()}


@cache
def _zone(name: str) -> ZoneInfo:
    with files("tzdata.zoneinfo").joinpath(name).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)
