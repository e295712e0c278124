"""Settings that suit a version, a number of players and a length. `bench.pace` shows how they play."""

import math

from parlour.core.wording import period
from parlour.games.tanks.rules import guests, quiet
from parlour.games.tanks.rules.settings import PRESETS, Settings, size_for
from parlour.kit import DAY, YEAR, BadInput, BadSetting, Json, Seconds, count, span

MINUTE, HOUR = 60, 3600
PLAY_NOW: Json = {"preset": "square", "seats": 5, "length": 600}
CROWD = 16
"""More seats than this are a crowd."""
_PARTS_BY_SEATS = {6: (3, 10), 9: (3, 13), 16: (4, 16), 200: (5, 17)}
_ROUND_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45)
_ROUND_TIMES = (
    *(number * unit for unit in (1, MINUTE) for number in _ROUND_NUMBERS),
    *(75, 90, 150, 90 * MINUTE),
    *(hours * HOUR for hours in (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 18, 30, 36)),
    *(days * DAY for days in range(1, 25)),
)


def suggest(wishes: Json) -> Json:
    """Settings for a `preset`, `seats` and a `length`, or with `original`, those that the original game states."""
    preset, seats, length = wishes.get("preset", "square"), wishes.get("seats", 8), wishes.get("length", 600)
    if preset not in ("square", "hex") or type(seats) is not int:
        raise BadInput("Wish for the preset square or hex, and a number of seats.")
    if type(length) is not int or not 60 <= length <= YEAR:
        raise BadInput("A game's length is from a minute to a year.")
    may_be_secret = seats <= 32 and wishes.get("loot") in (None, 0, 100)
    suggested = {
        "preset": preset,
        "seats": seats,
        "entry_fee": 100,
        "secret": preset == "square" and may_be_secret,
    }
    if wishes.get("original"):
        suggested |= PRESETS[preset] | {"fair_play": False}
    else:
        epoch, epochs = _clock(length, _usual_epochs(preset, seats, length), wishes)
        suggested |= _paced(preset, max(2, min(seats, 200)), epoch, epochs, wishes)
    if isinstance(typed := wishes.get("guests"), str) and typed.strip():
        suggested["guests"] = guests.parse(typed)
    return suggested


def _usual_epochs(preset: str, seats: int, length: Seconds) -> int:
    """A tank has three hearts at every length, so a game has about as many epochs at every length. Few tanks need fewer."""
    if (
        preset == "hex" and seats > CROWD and length > HOUR
    ):  # With no loot, it takes longer to cross its board.
        return 32
    return {2: 12, 3: 12, 4: 20}.get(seats, 24)


def _clock(length: Seconds, usual: int, wishes: Json) -> tuple[Seconds, int]:
    """The length of an epoch and their number. One that is given decides the other."""
    epoch, epochs = wishes.get("epoch"), wishes.get("max_epochs")
    if type(epochs) is not int or epochs < 1:
        epochs = None
    if type(epoch) is not int or epoch < 1:
        epoch = min(_ROUND_TIMES, key=lambda time: abs(time * (epochs or usual) - length))
    elif "length" not in wishes:
        length = epoch * usual
    return epoch, epochs or max(1, min(length // epoch, 1_000_000))


def _paced(preset: str, seats: int, epoch: Seconds, epochs: int, wishes: Json) -> Json:
    """Settings with a pace. A quick game has a timer, so that people can answer a shot. A slow one is played in sittings."""
    is_quick = epoch * epochs <= HOUR
    suggested = {
        "size": size_for(preset, _cells(preset, seats, is_quick=is_quick)),
        "epoch": epoch,
        "max_epochs": epochs,
        "heart_price": 3 if preset == "square" else 0,
        "heart_every": min(YEAR, epoch * (3 if preset == "square" else 5)),
        "gap": min(3, epoch // 4) if is_quick else 0,
        "gap_scope": "tank",
    }
    if is_quick and 4 <= seats <= 7:  # So that there is a move to make at once.
        suggested["points"] = 1
    if wishes.get("fair_play", True):
        # In twenty-fourths of the game. A crowd starts close together, and takes longer to thin.
        cease_fire, endgame = next(parts for most, parts in _PARTS_BY_SEATS.items() if seats <= most)
        suggested["cease_fire"] = min(255, math.ceil(epochs * cease_fire / 24))
        suggested["endgame"] = min(511, epochs * endgame // 24)
    return suggested


def _cells(preset: str, seats: int, *, is_quick: bool) -> int:
    """The board's area. Few tanks need room, or the game is over at once. Many need less each, or the last two never meet."""
    cells = (70 if preset == "square" else 90) + 16 * min(seats, 5) + 7 * max(0, seats - 5)
    crowd = max(0, min(seats, 30) - CROWD)
    if is_quick:
        return cells if preset == "square" else cells - crowd
    # With no timer, a crowd fires all its saved points at once, so it needs more room.
    return cells + crowd * (16 if preset == "square" else 21)


def check_form(settings: Settings) -> None:
    if settings.quiet:
        quiet.parse(settings.quiet)
    if settings.guests and len(settings.guests) < settings.seats:
        guests = count(len(settings.guests), "guest")
        raise BadSetting(
            f"The list has {guests} for {settings.seats} seats. Add guests, or take seats away.", "seats"
        )


def about(settings: Settings) -> str:
    board = (
        f"a hex board of radius {settings.size}"
        if settings.preset == "hex"
        else f"a board of {settings.size} by {settings.size}"
    )
    sentences = [
        f"{settings.seats} tanks with {count(settings.hearts, 'heart')} each, on {board}.",
        f"A point comes every {period(settings.epoch)}, for {span(settings.epoch * settings.max_epochs)} at most.",
    ]
    if settings.cease_fire:
        sentences.append(f"It opens with a cease-fire of {span(settings.epoch * settings.cease_fire)}.")
    if hours := quiet.parse_or_ignore(settings.quiet):
        sentences.append(f"It rests {hours}, which does not count towards that.")
    elif settings.timekeeper:
        sentences.append("A timekeeper can pause it.")
    if settings.may_stop:
        sentences.append("Its creator can end it early.")
    if settings.guests:
        sentences.append(f"{count(len(settings.guests), 'guest')} may join.")
    if settings.secret:
        sentences.append("Points are given in secret.")
    if settings.entry_fee:
        sentences.append(f"A seat costs {count(settings.entry_fee, 'chip')}.")
    if not settings.fair_play:
        sentences.append("The rules are classic, loopholes and all.")
    return " ".join(sentences)
