"""How a game's actions become calls to its contracts, and how their events become moves again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from parlour.core.fields import dump
from parlour.core.moves import Action, Call, Event, Move, Opening, values
from parlour.core.records import Record
from parlour.core.room import R, Room
from parlour.core.types import Address, Json


@dataclass(frozen=True, kw_only=True)
class Contract(Generic[R]):
    """A game's contracts, and how its actions and their events map to each other."""

    package: str
    """The game's Python package. Its `.vy` files, artifacts, refusals and `client` module are found there."""
    names: tuple[str, ...]
    """The contracts to deploy, in order. The first holds the rooms and their chips."""
    made_by_players: tuple[str, ...] = ()
    """Contracts that a player deploys in the course of a game. A sponsor pays for these, and for no others."""
    edition: int = 1

    encode_settings: Callable[..., Json] = values
    """The settings as the contract's structs name them."""
    from_records: Callable[[R, Callable[[str], list[Record]]], None] = lambda room, records: None
    """Adds to a copy of the room what its calls need and the chain lacks, given its records of each kind."""
    lead_up: Callable[[R, Move], Sequence[Action]] = lambda room, move: ()
    """What anyone could send, and must be sent before the move."""
    calls: Callable[[R, Address, Action], Sequence[Call]] | None = None
    """By default, the one function that has the action's name. An argument that takes a secret is left out."""
    read: Callable[[Event], Opening | Move] | None = None
    """By default `Created` is the opening, and any other event is the action that has its name."""


def named_call(contract: str, room: Room, player: Address, action: Action, **more: object) -> Call:
    """The function that has the action's name, given the room's `id`, the `player` and the action's fields."""
    args = {"id": room.id, "player": player} | dump(action) | more
    return Call(contract, action.verb().replace("-", "_"), args)
