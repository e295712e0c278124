"""Reading the talk in the store of records. What the host has hidden is left out."""

import json
from collections import Counter

from parlour.arcade.records.orders import Orders
from parlour.core.records import READ_MARKS, Record
from parlour.core.talk import SAY, WHISPER
from parlour.core.types import Address, Json
from parlour.storage.database import Database

MESSAGES_SERVED = 200


class Messages:
    def __init__(self, database: Database, orders: Orders) -> None:
        self._database = database
        self._orders = orders

    def last_numbers(self) -> dict[str, int]:
        """The number of each room's latest message."""
        return dict(
            self._database.rows(
                "SELECT topic, max(number) FROM records WHERE kind IN (?, ?) GROUP BY topic", SAY, WHISPER
            )
        )

    def read(self, topic: str, player: Address | None, after: int = 0) -> list[tuple[int, Record]]:
        """A room's latest messages. Each channel has its own limit, so that a busy public one hides no private message."""
        query = "SELECT * FROM records WHERE topic = ? AND number > ? AND kind = ? {} ORDER BY number DESC LIMIT ?"
        rows = self._database.rows(query.format(""), topic, after, SAY, MESSAGES_SERVED)
        mine = query.format("AND ? IN (player, substr(body, 1, 42))")
        rows += self._database.rows(mine, topic, after, WHISPER, player, 5 * MESSAGES_SERVED)
        found = [(row[0], Record(*row[1:])) for row in sorted(rows)]
        return [(number, record) for number, record in found if not self._orders.hides(number, record.player)]

    def read_marks(self, topic: str, player: Address) -> Json:
        """How far a player has read in each of a room's channels, and in its story."""
        query = "SELECT body FROM records WHERE topic = ? AND kind = ? AND player = ?"
        found = self._database.rows(query, topic, READ_MARKS, player)
        return json.loads(found[0][0]) if found else {}

    def unread(self, topic: str, player: Address) -> dict[Address, int]:
        """By writer, how many of a room's messages the player has not read."""
        marks = self.read_marks(topic, player)
        return Counter(
            record.player
            for number, record in self.read(topic, player)
            if record.player != player
            and number > marks.get("everyone" if record.kind == SAY else record.player, 0)
        )

    def whispers_after(self, number: int) -> list[tuple[int, Record]]:
        query = "SELECT * FROM records WHERE number > ? AND kind = ? ORDER BY number"
        return [(row[0], Record(*row[1:])) for row in self._database.rows(query, number, WHISPER)]

    def rooms_with_whispers_to(self, player: Address) -> list[str]:
        query = "SELECT DISTINCT topic FROM records WHERE kind = 'whisper' AND substr(body, 1, 42) = ?"
        return [topic for (topic,) in self._database.rows(query, player)]

    def latest_in_public(self, writer: Address | None, limit: int) -> list[Json]:
        """The latest public messages for the host, and so with the hidden ones."""
        query = "SELECT number, topic, player, body FROM records WHERE kind = 'say' AND player = coalesce(?, player) ORDER BY number DESC LIMIT ?"
        return [
            {
                "number": number,
                "room": topic,
                "player": player,
                "text": text,
                "hidden": self._orders.hides(number, player),
            }
            for number, topic, player, text in self._database.rows(query, writer, limit)
        ]

    def exists(self, number: int) -> bool:
        return bool(
            self._database.rows(
                "SELECT 1 FROM records WHERE number = ? AND kind IN (?, ?)", number, SAY, WHISPER
            )
        )
