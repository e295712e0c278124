"""The spoken promises in a player's record of trust. Only public ones count, since the arcade cannot read the others."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.core.game.game import Game
from parlour.core.names import player_called
from parlour.core.records import ARCADE, PROMISES, Record
from parlour.core.room import RoomId
from parlour.core.talk import SAY, Message
from parlour.core.types import Address

KEPT, BROKEN = "promises kept", "promises broken"


class PromiseBook:
    """Notes where a room stood when each promise was made. A message's own time is only its writer's word."""

    def __init__(self, index: Index, records: RecordStore, games: Mapping[str, Game[Any]]) -> None:
        self._index = index
        self._records = records
        self._games = games
        records.on_record.append(self._hear_record)

    def deeds(self, player: Address) -> dict[str, int]:
        """A promise counts as kept until it is broken. Those to one player in one room count once."""
        is_broken: dict[tuple[RoomId, Address], bool] = {}
        for record in self._records.find(ARCADE, PROMISES, player):
            made = json.loads(record.body)
            room_id = RoomId.parse(made["room"])
            if room_id and room_id.game in self._games and (rules := self._games[room_id.game].page.promises):
                later = self._index.queries.notes_about(room_id, player, after=made["after_note"])
                for terms in made["terms"]:
                    key = room_id, terms["target"]
                    is_broken[key] = is_broken.get(key) or any(
                        rules.is_broken_by(terms, note) for note in later
                    )
        broken = sum(is_broken.values())
        return {KEPT: len(is_broken) - broken, BROKEN: broken}

    def _hear_record(self, record: Record) -> None:
        room_id = RoomId.parse(record.topic)
        rules = self._games[room_id.game].page.promises if room_id and record.kind == SAY else None
        if room_id is None or rules is None:
            return
        snapshot, message = self._index.snapshot(room_id), Message(record.player, None, record.body)
        terms = rules.made_in(snapshot.room, message, snapshot.time, self._find)
        if terms:
            (latest,) = self._index.queries.notes(room_id, before=sys.maxsize, limit=1)
            body = json.dumps({"room": record.topic, "after_note": latest["number"], "terms": terms})
            with self._records.database.transaction() as database:
                row = ARCADE, PROMISES, record.player, record.serial, body
                database.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, '')", row)

    def _find(self, name: str) -> Address:
        return player_called(name, self._records.names.copy)
