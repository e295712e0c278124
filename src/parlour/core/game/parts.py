"""The optional parts of a game: its bots, how it is simulated, and what its page asks for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from parlour.core.fields import Resolver
from parlour.core.moves import Action, Move, Opening
from parlour.core.records import INVITATION, Record
from parlour.core.room import R
from parlour.core.strategy import Strategy, Turn
from parlour.core.talk import Message
from parlour.core.types import Address, Json, Seconds


class House(NamedTuple):
    """What a game may know of the arcade around one of its rooms."""

    bot: Callable[[int], Address]
    """The address of the house bot with that number."""
    is_bot: Callable[[Address], bool]
    records: Callable[[str], list[Record]]
    """The room's records of a kind, private ones too."""

    def invited(self) -> set[str]:
        """The words of the room's invitations to the bots, such as `hard`."""
        return {word for record in self.records(INVITATION) for word in record.body.split(",")}


@dataclass(frozen=True, kw_only=True)
class Bots(Generic[R]):
    """A game's strategies, and how the house bots use them."""

    strategies: Mapping[str, Strategy[R]] = field(default_factory=dict)
    """Every game also has `random`."""
    assign: Callable[[R, Seconds, House], Mapping[int, str]] | None = None
    """The house bots that play now, by number, and the strategy of each. By default two, once invited."""
    manners: Callable[[Strategy[R]], Strategy[R]] = lambda strategy: strategy
    """Turns a strategy into one that is good company for people. The house plays these."""
    remark: Callable[[Turn[R], Action], str | None] = lambda turn, action: None
    """What a house bot says to everyone after an action, if anything."""
    briefing: Callable[[Any], str] | None = None
    """The rules for an agent, given a room's settings: with their numbers, with each action as JSON, and with no advice."""
    own_secrets: Callable[[R, Address], str] = lambda room, player: ""
    """What a player knows that the view does not show, in a sentence for an agent."""
    seatless: tuple[str, ...] = ()
    """The strategy of each bot that takes part in a simulation without a seat, and is not scored."""
    first_room: Json | None = None
    """Settings for a room that the house opens on a new chain."""
    default_settings: Callable[[Callable[[int], Address]], Json] = lambda bot: {}
    """Settings whose default is some of the house bots."""


@dataclass(frozen=True, kw_only=True)
class Episode(Generic[R]):
    """How a game is played offline: by whom, for how long, and who has then won."""

    seats: range = range(1, 201)
    """How many strategies can meet."""
    settings: Callable[[int, Sequence[Address]], Json] = lambda seats, seatless: {}
    """The defaults, given the number of seats and the addresses of the seatless bots."""
    wishes: Callable[[int], Json] | None = None
    """Given the number of seats, the wishes from which `Page.suggest` fills in the other settings."""
    has_begun: Callable[[R], bool] = lambda room: True
    """Until then a seated strategy is not called, offline or live."""
    needs_seatless: Callable[[R], bool] = lambda room: True
    tick: Callable[[R], Seconds] | None = None
    """The time between a player's turns. By default, a quarter of the time to the room's next change."""
    is_over: Callable[[R, Seconds, int], bool] | None = None
    """The number is of rounds, for a game that would never end. By default, when there is an outcome."""
    winners: Callable[[R, Sequence[Address]], list[Address]] | None = None
    """By default those who placed first or, with no outcome, those who are most chips up."""
    length: Callable[[R, Seconds], int] = lambda room, now: now
    unit: str = "seconds"
    round_of: Callable[[R, Seconds], int] = lambda room, now: room.seals.round if room.seals else 1
    """The round that is being played, for a sheet of decisions."""
    scenario_keys: tuple[str, ...] = ("owed", "net")
    """The keys of the view that an exported scenario ends by expecting."""
    replayable: Callable[[Opening, Sequence[Move]], tuple[Opening, Sequence[Move], list[str]]] = (
        lambda opening, moves: (opening, moves, [])
    )
    """A recorded game as a scenario can hold it, and a sentence for each secret that needed a stand-in."""


class Summary(NamedTuple):
    """A room's row in a list."""

    status: str
    detail: str
    players: list[Address]
    joinable: bool
    finished: bool


class Notice(NamedTuple):
    """A kind of note that players are told of when they are not looking.

    It goes to the `target` in the note's data, or else to its `players`, or else to all who have a seat.
    """

    label: str
    """What players see as they choose their notices, such as "You are shot"."""
    holds: Callable[[Any, Json, Seconds], bool] | None = None
    """Whether such a note is still true, given the room, the note's data and the time. If not, it is not sent."""


class Promises(NamedTuple):
    """How a game finds promises in talk, and tells when one is broken."""

    made_in: Callable[[Any, Message, Seconds, Resolver], Sequence[Json]]
    """The terms of each promise in a message, given the room, the message, the time and a way to look up a name."""
    is_broken_by: Callable[[Json, Json], bool]
    """Given a promise's terms and a later note of the room."""


@dataclass(frozen=True, kw_only=True)
class Page(Generic[R]):
    """What a game gives the page, the lobby and notices. All of it is optional."""

    summary: Callable[[R, Seconds], Summary] | None = None
    advice: Callable[[R, Address, Seconds], Mapping[str, Any]] | None = None
    """What one player could do now, for a page that holds no rules."""
    live_advice: Callable[[R, Address, Seconds], Mapping[str, Any]] | None = None
    """The part of `advice` that the page is sent at every change. By default, all of it."""
    assume_secrets: Callable[[R, Address], None] = lambda room, player: None
    """Gives a player, in a copy of the room, all that they may hold in secret, so that a plan can check the rest."""
    owed_for: Callable[[R, Address, Seconds], list[str]] = lambda room, player, now: room.ledger.reasons.get(
        player, []
    )
    """What the chips that a player is owed are for."""
    offers: Callable[[R, Address, Seconds], list[str]] = lambda room, player, now: []
    """A sentence for each offer that waits for the player's answer."""
    standing: Callable[[R, Address, Seconds], str] = lambda room, player, now: ""
    """How a player stands, in a few words for their list of rooms."""
    opening_pays: str = "go into the room"
    """What the chips that open a room are for, in words that follow "Your 40 chips"."""
    notices: Mapping[str, Notice] = field(default_factory=dict)
    """By kind of note."""
    deeds: Sequence[str] = ()
    """What the record of trust counts. A note adds to one with `[player, deed, change]` under `deeds` in its data."""
    promises: Promises | None = None
    """For a game in which public talk can be a promise. The record of trust counts those."""
    play_now: Json | None = None
    """The wishes for a quick first game against the house bots."""
    class_wishes: Json = field(default_factory=dict)
    """The wishes for a game that a class can finish in a lesson."""
    check_form: Callable[[Any], None] = lambda settings: None
    """Raises `BadSetting` for settings that are legal, but that nobody would mean."""
    suggest: Callable[[Json], Json] = lambda wishes: {}
    """Settings that suit a few wishes, such as a `length`. Every setting that was given is among the wishes."""
    about: Callable[[Any], str] | None = None
    """A sentence or two that say what game these settings make."""
