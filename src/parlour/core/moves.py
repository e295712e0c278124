"""A move is the same value in a scenario, a strategy, a command and the fold of a log."""

import re
from dataclasses import dataclass, field, fields
from enum import Flag, auto
from functools import cache
from typing import Any, ClassVar, NamedTuple, TypeVar

from parlour.core.types import NEWEST, Address, Json, Seconds

T = TypeVar("T")


class Trait(Flag):
    """What the platform needs to know about a kind of action."""

    JOINS = auto()
    """It takes a seat. Simulations and bots send it before they play."""
    CLAIMS = auto()
    """It pays the player what they are owed. Bots and the page's Claim button send it."""
    NEEDS_SECRET = auto()
    """It cannot be made without something that only its player knows."""
    AUTOMATIC = auto()
    """The player's client sends it as soon as it is due, so scenarios leave it out."""
    BARRED_BY_A_BAN = auto()
    """It puts up a new stake, or holds up others. An arcade refuses it from a player whom its host has banned."""
    BEGINS = auto()
    """With it, the creator starts the game before every seat is taken. A class's teacher sends it."""
    STOPS = auto()
    """With it, the creator of a room whose `may_stop` is on ends the game early. A class's teacher sends it."""


class Action:
    """The base of each game's actions: frozen dataclasses, named and documented as in the rules."""

    traits: ClassVar[Trait] = Trait(0)
    since_edition: ClassVar[int] = 1

    @classmethod
    def verb(cls) -> str:
        return _kebab_case(cls.__name__)


@cache
def _kebab_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Move(NamedTuple):
    """An action, with its player, its time and any draw that it takes."""

    player: Address
    action: Action
    time: Seconds
    draw: int | None = None


class Opening(NamedTuple):
    """The creation of a room."""

    creator: Address
    settings: Any
    time: Seconds
    edition: int = NEWEST
    """Of the contracts that hold the room. Its rules stay that edition's."""


class Note(NamedTuple):
    """One line of a room's story. Whoever shows `text` puts names for the addresses in it.

    It is news to each player whom `text` names, and to the `target` or the `players` in `data`.
    """

    kind: str
    text: str
    data: Json | None = None


class Headline(Note):
    """A note that is also worth telling people who are not watching, such as a webhook's channel."""

    __slots__ = ()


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
    names = _field_names(kind)  # type: ignore[arg-type]
    return kind(**{name: value for name, value in (args | changed).items() if name in names})


@cache
def _field_names(kind: Any) -> frozenset[str]:
    return frozenset(each.name for each in fields(kind))
