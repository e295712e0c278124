"""The log of what the host has done at the desk, and what now follows from it. None of it reaches a contract."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from parlour.core.types import Address
from parlour.storage.database import Database

USUAL_BACKUPS = 7


class Door(NamedTuple):
    """Who is let in."""

    invite: str = ""
    """The code that a newcomer needs, or nothing if anyone may come."""
    was_opened: bool = False
    """Whether the host has chosen that anyone may come."""
    flag: str = ""
    """What `up` was last told: a code, or `--open`."""


class Order(NamedTuple):
    """A line of the log. `last_record` is the number of the latest record at the time."""

    number: int
    time: int
    act: str
    subject: str
    detail: str
    last_record: int


@dataclass
class Orders:
    """The host's orders, and their effect. `refresh` takes up those that are new."""

    database: Database
    number: int = 0
    """Of the last order that has been read."""
    undone: set[int] = field(default_factory=set)
    """The numbers of the orders that have no effect, since a later one undid them."""
    renamed: dict[Address, tuple[str, int]] = field(default_factory=dict)
    """The name that the host gave, and the last record at the time. A later one is the player's own again."""
    held_to_a_name: set[Address] = field(default_factory=set)
    """Those who may not change the name that the host gave them."""
    muted: set[Address] = field(default_factory=set)
    banned: set[Address] = field(default_factory=set)
    hidden_messages: set[int] = field(default_factory=set)
    shown_messages: dict[int, int] = field(default_factory=dict)
    """By message, the order that showed it."""
    hidden_writers: dict[Address, Order] = field(default_factory=dict)
    """By writer, the order that hid the messages and titles that they had written."""
    hidden_rooms: set[str] = field(default_factory=set)
    notice: str = ""
    door: Door = field(default_factory=Door)
    desk_salt: str = ""
    """The desk's secret comes from this and the folder's."""
    backups_kept: int = USUAL_BACKUPS
    backups_folder: str = ""

    @property
    def invite(self) -> str:
        return self.door.invite

    def orders_for_the_door(self) -> list[tuple[str, str, str]]:
        """The orders that would make another log's door like this one's."""
        orders = []
        if self.door.flag:
            orders.append(
                ("open-flag", "", "") if self.door.flag == "--open" else ("invite-flag", "", self.door.flag)
            )
        if self.door.invite:
            orders.append(("invite", "", self.door.invite))
        if self.door.was_opened:
            orders.append(("open", "", ""))
        return orders

    def refresh(self) -> bool:
        """Works out the effect of the whole log, if it has grown. Returns whether it had."""
        log = self.log()
        if not log or log[-1].number == self.number:
            return False
        vars(self).update(vars(self._effect_of(log)))  # In one step, since other threads are reading.
        return True

    def after_undoing(self, number: int) -> "Orders":
        """How things would stand without the order of that number."""
        return self._effect_of([*self.log(), Order(self.number + 1, 0, "undo", str(number), "", 0)])

    def give(self, act: str, subject: str = "", detail: str = "") -> None:
        query = "INSERT INTO orders VALUES (NULL, ?, ?, ?, ?, (SELECT coalesce(max(number), 0) FROM records))"
        with self.database.transaction() as database:
            database.execute(query, (int(time.time()), act, subject, detail))

    def log(self) -> list[Order]:
        """Every order, the oldest first."""
        return [Order(*row) for row in self.database.rows("SELECT * FROM orders ORDER BY number")]

    def hides(self, number: int, writer: Address) -> bool:
        """Whether the message or title in the record of that number is hidden."""
        if number in self.hidden_messages:
            return True
        order = self.hidden_writers.get(writer)
        if order is None or number > order.last_record:
            return False
        return self.shown_messages.get(number, 0) < order.number

    def _effect_of(self, log: list[Order]) -> "Orders":
        effect = Orders(self.database, log[-1].number)
        for order in reversed(log):
            if order.act == "undo" and order.number not in effect.undone:
                effect.undone.add(int(order.subject))
        for order in log:
            if order.number not in effect.undone:
                effect._apply(order)
        return effect

    def _apply(self, order: Order) -> None:
        subject, detail, player = order.subject, order.detail, Address(order.subject)
        match order.act:
            case "rename":
                self.renamed[player] = detail, order.last_record
                self.held_to_a_name.add(player)
            case "free":
                self.renamed[player] = detail, order.last_record
                self.held_to_a_name.discard(player)
            case "restore-name":
                self.renamed.pop(player, None)
                self.held_to_a_name.discard(player)
            case "expel":
                for act in ("ban", "hide-messages", "rename"):
                    self._apply(order._replace(act=act))
            case "mute":
                self.muted.add(player)
            case "unmute":
                self.muted.discard(player)
            case "ban":
                self.banned.add(player)
            case "unban":
                self.banned.discard(player)
            case "hide-message":
                self.hidden_messages.add(int(subject))
            case "show-message":
                self.hidden_messages.discard(int(subject))
                self.shown_messages[int(subject)] = order.number
            case "hide-messages":
                self.hidden_writers[player] = order
            case "show-messages":
                self.hidden_writers.pop(player, None)
            case "hide-room":
                self.hidden_rooms.add(subject)
            case "show-room":
                self.hidden_rooms.discard(subject)
            case "notice":
                self.notice = detail
            case "invite":
                self.door = Door(invite=detail, flag=self.door.flag)
            case "open":
                self.door = Door(was_opened=True, flag=self.door.flag)
            case "invite-flag" if detail:  # Release 0.2.0 logged an empty one when the flag was left out.
                self.door = Door(invite=detail, flag=detail)
            case "open-flag":
                self.door = Door(was_opened=True, flag="--open")
            case "desk-secret":
                self.desk_salt = detail
            case "backups":
                self.backups_kept, self.backups_folder = int(subject), detail
