"""Settings that suit a version, a number of players and a length. `bench.pace` shows how they play."""

from parlour.core.wording import period
from parlour.games.tanks.rules import guests, quiet
from parlour.games.tanks.rules.settings import CELLS_PER_TANK, PRESETS, Settings, size_for
from parlour.kit import DAY, YEAR, BadInput, BadSetting, Json, Seconds, count, span

HOUR = 3600
PLAY_NOW: Json = {"preset": "square", "seats": 5, "length": 600}
_ROUND_TIMES = (
    5,
    10,
    15,
    20,
    30,
    60,
    120,
    300,
    600,
    900,
    1800,
    HOUR,
    2 * HOUR,
    4 * HOUR,
    6 * HOUR,
    12 * HOUR,
    DAY,
)


def suggest(wishes: Json) -> Json:
    preset, seats, length = wishes.get("preset", "square"), wishes.get("seats", 8), wishes.get("length", 600)
    if preset not in ("square", "hex") or type(seats) is not int:
        raise BadInput("Wish for the preset square or hex, and a number of seats.")
    if type(length) is not int or not 60 <= length <= YEAR:
        raise BadInput("A game's length is from a minute to a year.")
    choose = classic if wishes.get("classic") else _paced
    suggested = choose(preset, max(2, min(seats, 200)), length) | {"seats": seats}
    if text := str(wishes.get("guests", "")).strip():
        suggested["guests"] = guests.parse(text)
    return suggested


def classic(preset: str, seats: int, length: Seconds) -> Json:
    """The original game's settings for a length. A short game gets a tight board, so that tanks meet sooner."""
    epoch = _epoch_for(length, 60 if preset == "square" else 120)
    quick = length <= HOUR
    return {
        "preset": preset,
        "seats": seats,
        "size": size_for(preset, (12 if quick else CELLS_PER_TANK) * seats),
        "epoch": epoch,
        "max_epochs": length // epoch,
        "hearts": 3 if length < 14 * DAY else 4,
        "points": 2 if quick else PRESETS[preset]["points"],
        "heart_price": 3 if preset == "square" and quick else PRESETS[preset]["heart_price"],
        "heart_every": epoch * (6 if preset == "square" else 12),
        "entry_fee": 100,
    }


def _paced(preset: str, seats: int, length: Seconds) -> Json:
    """Settings with a pace. A quick game has a timer, so that people can answer a shot. A slow one is played in sittings."""
    epoch = _epoch_for(length, 56)
    epochs, quick = length // epoch, length <= HOUR
    epochs_per_heart = 5
    if preset == "square" and seats < 8:  # A killer's loot soon snowballs among few.
        epochs_per_heart = 4
    elif preset == "hex" and quick and seats >= 8:  # With no loot and a timer, a crowd is slow to thin.
        epochs_per_heart = 6
    return {
        "preset": preset,
        "size": size_for(preset, CELLS_PER_TANK * seats),
        "epoch": epoch,
        "max_epochs": epochs,
        "hearts": max(2, round(epochs / epochs_per_heart)),
        "points": 2,
        "heart_price": 3 if preset == "square" else 0,
        "heart_every": 6 * epoch,
        "gap": epoch // 2 if quick else 0,
        "gap_scope": "tank",
        "cease_fire": epochs // 10 + 1,
        "endgame": epochs * 2 // 5,
        "fair_play": True,
        "entry_fee": 100,
    }


def _epoch_for(length: Seconds, epochs: int) -> Seconds:
    """The longest round time that gives at least that many."""
    return max((time for time in _ROUND_TIMES if time * epochs <= length), default=_ROUND_TIMES[0])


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
    if settings.timekeeper:
        sentences.append("Its creator can pause it.")
    if settings.guests:
        sentences.append(f"{count(len(settings.guests), 'guest')} may join.")
    if settings.secret:
        sentences.append("Points are given in secret.")
    if settings.entry_fee:
        sentences.append(f"A seat costs {count(settings.entry_fee, 'chip')}.")
    sentences.append("Fair play is on." if settings.fair_play else "The rules are classic.")
    return " ".join(sentences)
