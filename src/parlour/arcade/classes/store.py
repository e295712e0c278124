"""A class as it is kept, in records.sqlite."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from parlour.core.types import Address
from parlour.storage.database import Database


@dataclass
class Student:
    number: int
    """Their place on the roster, from 1."""
    name: str
    id: str
    listed_group: str
    player: Address
    seen: float | None = None
    """The real time at which their page last said that it is open."""
    is_absent: bool = False
    """By the teacher's word."""
    is_picked: bool = False
    """Whether a device has their key, so that nobody else can pick their name."""


@dataclass
class Group:
    room: int
    students: list[int]
    treatment: str
    """`A` or `B` where two sets of settings are compared, and otherwise nothing."""


@dataclass
class Round:
    """One game for the whole class, in as many rooms as there are groups."""

    game: str
    groups: list[Group] = field(default_factory=list)
    sitting_out: list[int] = field(default_factory=list)


@dataclass
class Class:
    number: int
    title: str
    code: str
    """What the projector shows, and students join by."""
    uses_real_names: bool
    students: list[Student] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    is_paused: bool = False


_AS_JSON = TypeAdapter(Class)


def load(database: Database) -> dict[int, Class]:
    return {number: _AS_JSON.validate_json(text) for number, text in database.rows("SELECT * FROM classes")}


def save(database: Database, kept: Class) -> None:
    with database.transaction() as connection:
        connection.execute(
            "REPLACE INTO classes VALUES (?, ?)", (kept.number, _AS_JSON.dump_json(kept).decode())
        )


def delete(database: Database, kept: Class) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM classes WHERE number = ?", (kept.number,))
    database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
