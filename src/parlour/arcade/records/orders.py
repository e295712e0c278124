"""The log of what the host has done at the desk, and what now follows from it. None of it reaches a contract."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from parlour.core.types import Address, Json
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


@dataclass
class Orders:
    """The host's orders, and their effect. Another process may add to the log, so `refresh` reads what is new."""

    database: Database
    number: int = 0
    """Of the last order that has been read."""
    renamed: dict[Address, tuple[str, int]] = field(default_factory=dict)
    """The name that the host gave, and the last record at the time. A later one is the player's own again."""
    muted: set[Address] = field(default_factory=set)
    banned: set[Address] = field(default_factory=set)
    hidden_messages: set[int] = field(default_factory=set)
    hidden_up_to: dict[Address, int] = field(default_factory=dict)
    """By writer, the last of their messages that is hidden."""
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
        """Applies any new orders, and returns whether there were some."""
        rows = self.database.rows("SELECT * FROM orders WHERE number > ? ORDER BY number", self.number)
        for number, _, act, subject, detail, last_record in rows:
            self._apply(act, subject, detail, last_record)
            self.number = number
        return bool(rows)

    def give(self, act: str, subject: str = "", detail: str = "") -> None:
        query = "INSERT INTO orders VALUES (NULL, ?, ?, ?, ?, (SELECT coalesce(max(number), 0) FROM records))"
        with self.database.transaction() as database:
            database.execute(query, (int(time.time()), act, subject, detail))

    def log(self, limit: int) -> list[Json]:
        """The latest orders first, without the codes and secrets in them."""
        rows = self.database.rows(
            """SELECT time, act, subject, iif(act IN ('invite', 'invite-flag', 'desk-secret'), '', detail) FROM orders
            ORDER BY number DESC LIMIT ?""",
            limit,
        )
        return [dict(zip(("time", "act", "subject", "detail"), row, strict=True)) for row in rows]

    def hides(self, number: int, writer: Address) -> bool:
        return number in self.hidden_messages or number <= self.hidden_up_to.get(writer, 0)

    def _apply(self, act: str, subject: str, detail: str, last_record: int) -> None:
        player = Address(subject)
        match act:
            case "rename" | "free":
                self.renamed[player] = detail, last_record
            case "restore-name":
                self.renamed.pop(player, None)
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
            case "hide-messages":
                self.hidden_up_to[player] = last_record
            case "show-messages":
                self.hidden_up_to.pop(player, None)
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
