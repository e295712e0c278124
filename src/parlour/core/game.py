"""All that the platform knows of a game. A game's folder fills in one `Game`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from parlour.core.episode import Episode
from parlour.core.errors import BadInput
from parlour.core.fields import Resolver, dump, load, parse_address
from parlour.core.moves import Action, Event, Move, Note, Opening
from parlour.core.records import INVITATION, Record, RecordKind
from parlour.core.strategy import R, Strategy
from parlour.core.types import Address, Json, Seconds


class Summary(NamedTuple):
    """A room's row in a list."""

    status: str
    detail: str
    players: list[Address]
    joinable: bool
    finished: bool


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


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[R]):
    name: str
    title: str
    noun: str

    # The rules.
    settings: type
    actions: tuple[type[Action], ...]
    open: Callable[[int, Opening], R]
    play: Callable[[R, Move], list[Note]]
    """Changes the room and tells what happened, or raises a `Refusal` and changes nothing."""
    next_change: Callable[[R, Seconds], Seconds | None]
    """When the clock alone will next change the room."""
    draw_moment: Callable[[R, Action, Seconds], Seconds | None] = lambda room, action, now: None
    """The moment whose draw an action needs."""
    tidings: Callable[[R, Seconds, Seconds], Iterable[tuple[Seconds, Note]]] = lambda room, since, now: ()
    """What the clock alone did between two times, and when."""
    unasked: Callable[[R, Seconds], Iterable[tuple[Address, Action]]] = lambda room, now: ()
    """What players' clients send by themselves."""
    seen_by: Callable[[R, Address], R] = lambda room, player: room
    """A room that is played offline, less what that player could not know."""

    # What people see.
    view: Callable[[R, Seconds], Json]
    summary: Callable[[R, Seconds], Summary]
    advice: Callable[[R, Address, Seconds], Json]
    """What one player could do now, for a page that holds no rules."""
    suggest: Callable[[Json], Json]
    """Settings that suit the few wishes which a form asks for."""
    render: Callable[[Json, Mapping[str, str]], str]
    """A view and the players' names, drawn for a terminal."""

    # The chain.
    contracts: tuple[str, ...]
    """The first holds the rooms. Each constructor parameter is named for the contract that it takes."""
    read: Callable[[Event], Opening | Move | None]
    client: Callable[[], type[Any]]
    """Imports the client late, since signing is slow to import."""

    # The arcade.
    chores: Callable[[R, Seconds, House], Iterable[tuple[Address | None, Action]]]
    """What the keeper should send now, and for whom."""
    legal: Callable[[R, Address, Seconds], Sequence[Action]]
    strategies: Mapping[str, Strategy[R]]
    cast: Callable[[R, Seconds, House], Mapping[int, str]]
    """The house bots that have a part now, by number, and the strategy of each."""
    records: Mapping[str, RecordKind] = field(default_factory=dict)
    first_room: Json | None = None
    """Settings for a room to open on a new chain."""
    house_settings: Callable[[Callable[[int], Address]], Json] = lambda bot: {}
    """Defaults that name house bots."""

    # Offline.
    episode: Episode[R]
    scenario_keys: tuple[str, ...]
    replayable: Callable[[Opening, Sequence[Move]], tuple[Opening, Sequence[Move], list[str]]] = (
        lambda opening, moves: (opening, moves, [])
    )
    """A recorded game as a scenario can hold it, and a sentence for each secret that needed a stand-in."""

    def document(self, room: R, now: Seconds) -> Json:
        about = {"game": self.name, "id": room.id, "creator": room.creator, "settings": dump(room.settings)}
        return about | self.view(room, now) | {"clock": now}

    def row(self, room: R, now: Seconds) -> Json:
        return {"id": room.id, "creator": room.creator} | self.summary(room, now)._asdict()

    def parse_action(self, data: Json, resolve: Resolver = parse_address) -> Action:
        """Reads `{"do": "allocate", "pot": 1, "amount": 100}`."""
        for kind in self.actions:
            if kind.verb() == data.get("do"):
                return load(kind, {name: value for name, value in data.items() if name != "do"}, resolve)
        verbs = ", ".join(kind.verb() for kind in self.actions)
        raise BadInput(f"{self.title} has no action {data.get('do')!r}. It has: {verbs}.")
