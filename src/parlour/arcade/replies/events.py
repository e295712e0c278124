"""The data of each event in the page's stream."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from parlour.arcade.replies.players import Part
from parlour.arcade.replies.rooms import Named, Note, Notes
from parlour.core.types import Json


class Story(Notes):
    """The notes since the reader's last id. If that is unknown they are the `whole` recent story."""

    whole: bool


class Change(TypedDict):
    op: Literal["add", "remove", "replace"]
    path: str
    value: NotRequired[Any]


class RoomEvent(Story):
    """A room's `state` at first, and then its `changes` as a JSON Patch. `advice` comes whenever it differs."""

    room: str
    id: str
    state: NotRequired[Json]
    changes: NotRequired[list[Change]]
    advice: NotRequired[Json]


class ClockEvent(TypedDict):
    """The chain's time, every five seconds. `orders` rises when the host does something at the desk, and `lessons` when a teacher does."""

    clock: float
    is_stopped: bool
    orders: int
    lessons: int
    trouble: str | None


class MissingEvent(TypedDict):
    """A room that does not exist, or has no state to show."""

    room: str


class ToldEvent(Named):
    """A new line that concerns the reader's player, from any room."""

    game: str
    id: int
    note: Note


class PreferencesEvent(TypedDict):
    """The player has changed their preferences or read marks, perhaps on another device."""


EVENTS = {
    "room": RoomEvent,
    "clock": ClockEvent,
    "missing": MissingEvent,
    "yours": Part,
    "told": ToldEvent,
    "names": Named,
    "preferences": PreferencesEvent,
}
