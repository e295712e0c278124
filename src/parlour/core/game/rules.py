"""A game's rules, which do no I/O and read no clock, and what they can tell the platform about a room."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from parlour.core.moves import Action, Move, Note, Opening
from parlour.core.room import R
from parlour.core.types import Address, Chips, Seconds


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[R]):
    """A game's rules: its settings, its actions, and the functions that open, play and show a room."""

    settings: type
    actions: tuple[type[Action], ...]
    open: Callable[[int, Opening], R]
    """Makes the room with that id, or raises `BadSetting`."""
    play: Callable[[R, Move], list[Note]]
    """Changes the room and tells what happened, or raises a `Refusal` and changes nothing."""
    view: Callable[[R, Seconds], Mapping[str, Any]]
    """The room as JSON, for anyone to see."""

    legal: Callable[[R, Address, Seconds], Sequence[Action]] | None = None
    """What a player may do now. By default each action is tried, with the values that are in the view."""
    owed: Callable[[R, Seconds], dict[Address, Chips]] = lambda room, now: dict(room.ledger.owed)
    """What each player could claim now."""
    seen_by: Callable[[R, Address], R] = lambda room, player: room
    """A room that is played offline, less what that player could not know."""
    fill_in: Callable[[R, Seconds], None] = lambda room, now: None
    """Sets the fields that are there only for a program's convenience, in the copy of a room that it is handed."""
    draw_moment: Callable[[R, Action, Seconds], Seconds | None] = lambda room, action, now: None
    """For an action that needs randomness: the moment whose draw it takes."""
    next_change: Callable[[R, Seconds], Seconds | None] | None = None
    """When the clock alone will next change the room. By default, at the deadline that `awaiting` gives."""
    clock_notes: Callable[[R, Seconds, Seconds], Iterable[tuple[Seconds, Note]]] = lambda room, since, now: ()
    """What the clock alone did between two times, and when."""


class Due(NamedTuple):
    """An action that moves the game on, and that somebody should send now."""

    action: Action
    player: Address | None = None
    """Whom it is sent for, if it is for anyone."""
    can_wait: bool = False
    """Nobody is held up by it, so the keeper saves its gas."""


class Awaiting(NamedTuple):
    """Whom a room waits for, and until when. It may have a deadline and wait for nobody in particular."""

    players: Sequence[Address] = ()
    until: Seconds | None = None
    is_final: bool = False
    """Whether missing the deadline costs them something, so that they should be warned."""


class Timekeeping(NamedTuple):
    """What a room's schedule asks of the keeper now, and the real seconds until it should look again."""

    action: Action | None = None
    look_again_in: float | None = None


class Outcome(NamedTuple):
    """Who placed where. The winner's place is 1, and players who tie share a place."""

    places: dict[Address, int]
    round: int = 1
    """For a room that has more than one result."""
    chips: dict[Address, Chips] | None = None
    """What each gained or lost. By default it is read from the ledger, since the room's last outcome."""
    winners: Sequence[Address] | None = None
    """By default those who placed first, unless all of several did."""


def places_by_score(scores: Mapping[Address, int]) -> dict[Address, int]:
    """Each player's place, with the highest score first."""
    ranked = sorted(scores.values())
    return {player: len(ranked) - bisect_right(ranked, score) + 1 for player, score in scores.items()}
