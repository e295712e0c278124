"""What the host's desk is shown."""

from typing_extensions import TypedDict

from parlour.arcade.replies.rooms import Named, Row
from parlour.core.types import Address


class Member(TypedDict):
    player: Address
    name: str
    last_seen: int | None
    renamed: bool
    muted: bool
    banned: bool
    messages_hidden: bool


class DeskRow(Row):
    game: str
    room: str
    hidden: bool


class PublicMessage(TypedDict):
    number: int
    room: str
    player: Address
    text: str
    hidden: bool


class Order(TypedDict):
    """A line of the log. `text` says what it changed, and the act `undo` takes its `number`."""

    number: int
    time: int
    act: str
    subject: str
    detail: str
    text: str
    undone: bool
    can_undo: bool


class Check(TypedDict):
    part: str
    is_well: bool
    text: str


class Overview(Named):
    members: list[Member]
    rooms: list[DeskRow]
    messages: list[PublicMessage]
    log: list[Order]
    health: list[Check]
    notice: str
    invite: str
    backups: int


class Done(Named):
    """What an act did. `secret` is the desk's new one, if the act changed it."""

    done: str
    secret: str | None
