"""The log of what the host has done at the desk, and what now follows from it. None of it reaches a contract."""

import time
from dataclasses import dataclass, field

from parlour.core.types import Address, Json
from parlour.storage.database import Database


@dataclass
class Orders:
    """Another process may add to the log, so `refresh` reads whatever is new."""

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
    invite: str = ""
    earlier_invites: set[str] = field(default_factory=set)
    invite_flag: str = ""
    """What `up` was last given."""
    backups_kept: int = 0
    backups_folder: str = ""

    def refresh(self) -> bool:
        """Returns whether there was anything new."""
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
        """The latest first."""
        rows = self.database.rows(
            "SELECT time, act, subject, detail FROM orders ORDER BY number DESC LIMIT ?", limit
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
                self.earlier_invites = (self.earlier_invites | {self.invite}) - {"", detail}
                self.invite = detail
            case "invite-flag":
                self.earlier_invites = set()
                self.invite = self.invite_flag = detail
            case "backups":
                self.backups_kept, self.backups_folder = int(subject), detail
