"""What is fixed when a game is created."""

import re
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from parlour.core.types import NEWEST
from parlour.games.tanks.rules import guests as guest_list
from parlour.games.tanks.rules.board import Board
from parlour.kit import (
    DAY,
    NOBODY,
    YEAR,
    Address,
    BadSetting,
    Chips,
    Json,
    Seconds,
    option,
    read_time,
    require_setting,
)

MAX_CHIPS = 2**40
CELLS_PER_TANK = 20
BY_PRESET: Any = None
"""The default of a setting that the preset fills in."""

PRESETS: dict[str, Json] = {
    "square": {
        "points": 0,
        "range": 2,
        "epoch": DAY,
        "max_epochs": 60,
        "heart_price": 1,
        "upgrade_price": 3,
        "loot": 100,
    },
    "hex": {
        "points": 1,
        "range": 3,
        "epoch": 1800,
        "max_epochs": 500,
        "heart_price": 0,
        "upgrade_price": 0,
        "loot": 0,
    },
}


@dataclass(frozen=True)
class Settings:
    """A tank game's settings, as its rules list them."""

    preset: Literal["square", "hex"] = option("square", help="The board, and the defaults: version 1 or 2.")
    seats: int = option(8, help="Tanks, from 2 to 200. They may fill at most half the cells.")
    size: int = option(BY_PRESET, help="The side of the square, or the radius of the hexagon.")
    hearts: int = option(3, help="Hearts that each tank starts with.")
    points: int = option(BY_PRESET, help="Action points that each tank starts with.")
    range: int = option(BY_PRESET, help="How many cells a tank can shoot or give across at the start.")
    epoch: Seconds = option(BY_PRESET, read=read_time, help="Seconds between action points.")
    max_epochs: int = option(BY_PRESET, help="The game ends after this many epochs at the latest.")
    heart_price: int = option(BY_PRESET, help="Points for a heart, or 0 if none can be bought.")
    upgrade_price: int = option(
        BY_PRESET, help="Points for one more range, or 0 for a price that grows with it."
    )
    loot: int = option(BY_PRESET, help="Percent of a dying tank's points that its killer takes.")
    heart_every: Seconds = option(
        DAY, read=read_time, help="Seconds between hearts that appear on the board, or 0 for none."
    )
    gap: Seconds = option(
        0,
        read=read_time,
        help="Seconds between actions, so that a fast program gains nothing. 0 is no timer.",
    )
    gap_scope: Literal["game", "tank"] = option(
        "game", help="Whether the gap is the whole game's, or each tank's."
    )
    entry_fee: Chips = option(0, help="Chips for a seat. All of them go to the prize.")
    prizes: tuple[int, ...] = option(
        (60, 30, 10), help="Percent for first, second and third. They sum to 100."
    )
    lobby: Seconds = option(DAY, read=read_time, help="Seconds that the lobby stays open.")
    guests: tuple[Address, ...] | None = option(
        None, help="Who may join: a file of addresses, or names with commas.", read_file=guest_list.parse
    )
    guest_root: str | None = option(None, help="The Merkle root of a guest list that is kept elsewhere.")
    secret: bool = option(
        False, help="Points are given in secret. It needs a loot of 0 or 100, and 32 seats at most."
    )
    cease_fire: int = option(0, help="Epochs at the start in which nobody can shoot.", since_edition=2)
    endgame: int = option(
        0, help="Epochs at the end in which no heart is gained and every range grows.", since_edition=2
    )
    fair_play: bool = option(
        True, help="Closes the loopholes of the original rules.", since_edition=2, off=False
    )
    timekeeper: Address | None = option(
        None,
        help="Somebody who does not play, and can pause the game.",
        since_edition=2,
        argument="pauses",
    )
    pause_limit: Seconds = option(
        0,
        read=read_time,
        help="Seconds of pause in all. 0 is twice the game's length and a week.",
        since_edition=2,
        argument="pauses",
    )
    quiet: str = option(
        "",
        help='When the arcade pauses it, such as "22:00-08:00 Europe/London weekends".',
        since_edition=2,
        argument="pauses",
    )
    may_stop: bool = option(
        False, help="The creator may end it early, as a teacher would.", since_edition=3, argument="hosting"
    )

    @property
    def most_pause(self) -> Seconds:
        """The seconds for which the game can be paused in all."""
        return self.pause_limit or min(YEAR, 2 * self.epoch * self.max_epochs + 7 * DAY)

    @property
    def patience(self) -> int:
        """Under fair play, the whole epochs for which a tank may do nothing before it is absent."""
        return (self.max_epochs + 3) // 4

    @property
    def board(self) -> Board:
        return Board(self.preset == "hex", self.size)


def resolve(settings: Settings, edition: int = NEWEST) -> Settings:
    """Fills in what the preset decides, and refuses what makes no game."""
    require_setting("seats", settings.seats, 2, 200)
    defaults: Json = PRESETS[settings.preset] | {
        "size": size_for(settings.preset, CELLS_PER_TANK * settings.seats)
    }
    settings = replace(
        settings, **{name: value for name, value in defaults.items() if getattr(settings, name) is None}
    )
    if settings.guests is not None:
        if not 1 <= len(settings.guests) <= guest_list.MOST_GUESTS:
            raise BadSetting(f"A guest list holds 1 to {guest_list.MOST_GUESTS:,} addresses.", "guests")
        settings = replace(settings, guest_root=guest_list.root(settings.guests))
    if not 1 <= len(settings.prizes) <= 3:
        raise BadSetting("Give one to three prizes, such as 70, 30.", "prizes")
    settings = replace(settings, prizes=(*settings.prizes, 0, 0)[:3])
    if settings.timekeeper == NOBODY:
        settings = replace(settings, timekeeper=None)
    if settings.timekeeper:
        settings = replace(settings, pause_limit=settings.most_pause)
    _check(settings, tanks_can_pause=settings.fair_play and edition >= 3)
    return settings


def _check(settings: Settings, tanks_can_pause: bool) -> None:
    require_setting("size", settings.size, 1, 500)
    if 2 * settings.seats > settings.board.cells:
        least = size_for(settings.preset, 2 * settings.seats)
        raise BadSetting(
            f"There is no room for {settings.seats} tanks. The size must be {least} or more.", "size"
        )
    for name, low, high in (
        ("hearts", 1, 255),
        ("points", 0, 65_535),
        ("range", 1, 1000),
        ("epoch", 1, YEAR),
        ("max_epochs", 1, 1_000_000),
        ("heart_price", 0, 65_535),
        ("upgrade_price", 0, 65_535),
        ("loot", 0, 100),
        ("heart_every", 0, YEAR),
        ("gap", 0, YEAR),
        ("entry_fee", 0, MAX_CHIPS),
        ("lobby", 1, YEAR),
        ("pause_limit", 0, YEAR),
        ("cease_fire", 0, min(255, settings.max_epochs)),
        ("endgame", 0, min(511, settings.max_epochs)),
    ):
        require_setting(name, getattr(settings, name), low, high)
    if sum(settings.prizes) != 100 or min(settings.prizes) < 0:
        raise BadSetting(
            f"The prizes must be percentages that sum to 100, not {sum(settings.prizes)}.", "prizes"
        )
    if not settings.timekeeper and not tanks_can_pause and (settings.pause_limit or settings.quiet):
        raise BadSetting("Pauses need a timekeeper.", "timekeeper")
    if len(settings.quiet.encode()) > 64:
        raise BadSetting("quiet has at most 64 letters.", "quiet")
    if settings.secret and (settings.seats > 32 or settings.loot not in (0, 100)):
        raise BadSetting("Secret points need a loot of 0 or 100, and 32 seats at most.", "secret")
    if settings.guest_root is not None and not re.fullmatch(
        "0x(?!0{64})[0-9a-fA-F]{64}", settings.guest_root
    ):
        raise BadSetting("guest_root must be 0x and 64 hex digits.", "guest_root")


def size_for(preset: str, cells: int) -> int:
    return next(size for size in count(1) if Board(preset == "hex", size).cells >= cells)
