"""What is said of a class: to its teacher, to its students and on its projector."""

from typing_extensions import TypedDict

from parlour.arcade.replies.rooms import Named
from parlour.core.types import Address


class ClassRow(TypedDict):
    number: int
    title: str
    students: int
    rounds: int


class Classes(Named):
    classes: list[ClassRow]


class GroupProgress(TypedDict):
    group: int
    room: str
    treatment: str
    players: list[Address]
    status: str
    finished: bool


class Progress(TypedDict):
    """A class's latest round. Before its first, `round` is 0."""

    title: str
    code: str
    round: int
    game: str | None
    is_playing: bool
    is_paused: bool
    groups: list[GroupProgress]


class StudentRow(TypedDict):
    """A student, as only the teacher sees them. `key` goes into their personal link."""

    number: int
    name: str
    id: str
    listed_group: str
    player: Address
    key: str
    is_present: bool
    is_absent: bool
    is_picked: bool


class TeachersView(Progress, Named):
    """`passed_over` has a sentence for each line of a new roster that held no student."""

    number: int
    students: list[StudentRow]
    passed_over: list[str]


class Bar(TypedDict):
    label: str
    value: float
    treatment: str


class Chart(TypedDict):
    title: str
    bars: list[Bar]


class Projection(Progress, Named):
    """What the whole room may see. It has no id, real name, key or message. `charts` come when a round is over."""

    enrolled: int
    present: list[Address]
    charts: list[Chart]


class Pickable(TypedDict):
    number: int
    name: str


class Unpicked(TypedDict):
    """The names that no device has picked yet."""

    title: str
    students: list[Pickable]


class StudentsKey(TypedDict):
    key: str


class Assignment(TypedDict):
    """Where a student should be. `room` is their group's or, if they have none in this round, one to watch."""

    title: str
    round: int
    room: str | None
    is_seated: bool
    is_playing: bool
