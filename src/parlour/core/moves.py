"""A move is the same value in a scenario, a strategy, a command and the fold of a log."""

import re
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple, TypeVar

from parlour.core.types import Address, Json, Seconds

T = TypeVar("T")


class Action:
    """The base of each game's actions: frozen dataclasses, named and documented as in the rules."""

    @classmethod
    def verb(cls) -> str:
        return _kebab(cls.__name__)


@cache
def _kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Move(NamedTuple):
    player: Address
    action: Action
    time: Seconds
    draw: int | None = None


class Opening(NamedTuple):
    """The creation of a room."""

    creator: Address
    settings: Any
    time: Seconds


class Note(NamedTuple):
    """One line of a room's story. Whoever shows `text` puts names for the addresses in it."""

    kind: str
    text: str
    data: Json | None = None


class Event(NamedTuple):
    """A contract's log, decoded."""

    name: str
    args: Json
    time: Seconds


@dataclass(frozen=True)
class Call:
    """A call to a contract. `args` are matched to its parameters by name, and the rest ignored."""

    contract: str
    function: str
    args: Json = field(default_factory=dict)


def values(instance: Any) -> Json:
    """A dataclass's fields by name, one level deep."""
    return {each.name: getattr(instance, each.name) for each in fields(instance)}


def from_args(kind: type[T], args: Json, **changed: Any) -> T:
    """Builds a dataclass from those of an event's arguments that it has a field for."""
    names = kind.__dataclass_fields__  # type: ignore[attr-defined]
    return kind(**{name: value for name, value in (args | changed).items() if name in names})
