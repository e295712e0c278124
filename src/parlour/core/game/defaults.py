"""What a game gets for each part that it leaves out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, fields
from itertools import islice, product
from typing import Any

from parlour.core.errors import Refusal
from parlour.core.fields import choices, hints, shape
from parlour.core.game.parts import Summary
from parlour.core.game.rules import Outcome, Rules
from parlour.core.moves import Action, Move
from parlour.core.records import INVITATION, Record, RecordKind
from parlour.core.room import R, Room
from parlour.core.types import ADDRESS, Address, Json, Seconds
from parlour.core.wording import claims, count, listing, span, with_names

MOST_TRIES_OF_AN_ACTION = 64
_NOT_OF_THE_VIEW = """game id creator about settings clock edition contracts diverged awaiting steps talk block names
    net owed bots rematch title renames opening_cost sealing loans""".split()


def legal(rules: Rules[R], room: R, player: Address, now: Seconds) -> list[Action]:
    """Tries each action on a copy of the room, with the numbers and the players that are in the view."""
    seen = list(_leaves(rules.view(room, now)))
    accepted, trial = [], room.copy()
    for kind in rules.actions:
        for action in islice(_candidates(kind, seen), MOST_TRIES_OF_AN_ACTION):
            try:
                rules.play(trial, Move(player, action, now))
            except Refusal:
                continue
            accepted.append(action)
            trial = room.copy()
    return accepted


def _candidates(kind: Any, seen: list[object]) -> Iterator[Action]:
    required = [each.name for each in fields(kind) if each.default is MISSING]
    for chosen in product(*(_values_to_try(hints(kind)[name], seen) for name in required)):
        yield kind(**dict(zip(required, chosen, strict=True)))


def _values_to_try(hint: Any, seen: list[object]) -> Sequence[object]:
    match shape(hint):
        case "switch":
            return [False, True]
        case "number":
            numbers = [value for value in seen if type(value) is int]
            return sorted({0, 1, *numbers, *(number + 1 for number in numbers)})
        case "player":
            return list(dict.fromkeys(value for value in seen if ADDRESS.fullmatch(str(value))))
    return list(choices(hint))


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, Mapping):
        yield from _leaves([*value.keys(), *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def summary(room: Room, outcome: Outcome | None) -> Summary:
    players = list(room.ledger.net)
    if outcome is None:
        detail = f"{count(room.ledger.held, 'chip')} in play"
        return Summary("Open", detail, players, joinable=True, finished=False)
    winners = [player for player, place in outcome.places.items() if place == 1]
    detail = f"Won by {listing(winners)}" if winners else "Nobody won"
    return Summary("Over", detail, players, joinable=False, finished=True)


def render(document: Json, names: Mapping[str, str]) -> str:
    lines = [
        _line(name, value, int(document["clock"]))
        for name, value in document.items()
        if name not in _NOT_OF_THE_VIEW
    ]
    return with_names("\n".join(lines + claims(document["owed"])), names)


def _line(name: str, value: object, now: Seconds) -> str:
    """One key of a view as a line of text. A name that ends in `_at` is that of a time."""
    label = name.removesuffix("_at").replace("_", " ").capitalize()
    if name.endswith("_at") and isinstance(value, int):
        return f"{label}: in {span(value - now)}" if value > now else f"{label}: {span(now - value)} ago"
    return f"{label}: {_as_text(value)}"


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_as_text(item)}" for name, item in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_text, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _check_invitation(room: Room, record: Record) -> None:
    if record.player != room.creator:
        raise Refusal("Only the creator can invite the house bots.")


RECORDS = {INVITATION: RecordKind(_check_invitation)}
