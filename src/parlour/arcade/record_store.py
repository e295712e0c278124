"""The arcade's store of signed records, which checks each before it keeps it."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import astuple
from pathlib import Path
from typing import Any

from parlour.arcade.index import Index
from parlour.chain.keys import text_signer
from parlour.core import talk
from parlour.core.errors import BadInput, NoSuchRoom, Refusal
from parlour.core.names import BOT_SUFFIX, check_name, folded
from parlour.core.records import ARCADE, Record, RecordKind
from parlour.core.types import Address
from parlour.meter import Meter
from parlour.storage import explained, open_database

FORMAT = 1
_SCHEMA = """
CREATE TABLE records (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    topic TEXT, kind TEXT, player TEXT, serial INTEGER, body TEXT, signature TEXT);
CREATE INDEX records_by_player ON records (topic, kind, player)
"""
MESSAGES_SERVED = 200
_TALK = {
    talk.SAY: RecordKind(talk.check_say, piles_up=True),
    talk.WHISPER: RecordKind(talk.check_whisper, piles_up=True),
}
_IS_TALK = f"kind IN ('{talk.SAY}', '{talk.WHISPER}')"


class RecordStore:
    def __init__(
        self, path: Path, deployment_id: str, index: Index, is_bot: Callable[[Address], bool]
    ) -> None:
        self._path = path
        self._deployment_id = deployment_id
        self._index = index
        self._is_bot = is_bot
        self._lock = threading.RLock()
        self._database = open_database(path, _SCHEMA, FORMAT)
        self._own_kinds = {"name": RecordKind(self._check_name), talk.KEYS: RecordKind(talk.check_keys)}
        self._messages_by_player = Meter(per_second=0.5, burst=10)
        self.last_message: dict[str, int] = dict(
            self._rows(f"SELECT topic, max(number) FROM records WHERE {_IS_TALK} GROUP BY topic")
        )
        self.names = {record.player: record.body for record in self.find(ARCADE, "name")}

    def find(self, topic: str, kind: str, player: Address | None = None) -> list[Record]:
        query = "SELECT * FROM records WHERE topic = ? AND kind = ? AND player = coalesce(?, player) ORDER BY number"
        return [Record(*row[1:]) for row in self._rows(query, topic, kind, player)]

    def talk(self, topic: str, player: Address | None, after: int = 0) -> list[tuple[int, Record]]:
        """Each channel has its own limit, so that a busy public one hides no private message."""
        query = "SELECT * FROM records WHERE topic = ? AND number > ? AND kind = ? {} ORDER BY number DESC LIMIT ?"
        rows = self._rows(query.format(""), topic, after, talk.SAY, MESSAGES_SERVED)
        mine = query.format("AND ? IN (player, substr(body, 1, 42))")
        rows += self._rows(mine, topic, after, talk.WHISPER, player, 5 * MESSAGES_SERVED)
        return [(row[0], Record(*row[1:])) for row in sorted(rows)]

    def find_public(self, topic: str, kind: str, player: Address | None) -> list[Record]:
        if kind in _TALK:
            raise BadInput("Messages are read from a room's /talk route.")
        if self._kind(topic, kind).private:
            raise Refusal(f"Records of the kind {kind!r} are for the keeper alone.")
        return self.find(topic, kind, player)

    def add(self, record: Record) -> None:
        signers = [
            record.player,
            *(keys.body.split()[1] for keys in self.find(ARCADE, talk.KEYS, record.player)),
        ]
        if (
            text_signer(record.signed_text(self._deployment_id), record.signature)
            not in signers[: 1 if record.kind == talk.KEYS else 2]
        ):
            raise Refusal("That record is not signed by its player.")
        self._index.catch_up()
        kind = self._kind(record.topic, record.kind)
        with self._index.lock:
            entry = self._index.entries.get(record.topic)
            room = entry.room.copy() if entry else None
        with self._lock:
            kind.check(room, record)
            number = self._keep(record, kind)
            if kind.piles_up:
                self.last_message[record.topic] = number
            if record.kind == "name":
                self.names[record.player] = record.body
        if entry:
            entry.touch()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _keep(self, record: Record, kind: RecordKind) -> int:
        owner = "topic = ? AND kind = ? AND player = ?", (record.topic, record.kind, record.player)
        with explained(self._path), self._database as database:
            (latest,) = database.execute(
                f"SELECT max(serial) FROM records WHERE {owner[0]}", owner[1]
            ).fetchone()
            if latest is not None and record.serial <= latest:
                raise Refusal("That record is no newer than one already kept. Check this device's clock.")
            if not kind.piles_up:
                database.execute(f"DELETE FROM records WHERE {owner[0]}", owner[1])
            elif not self._messages_by_player.take(record.player):
                raise Refusal("You are writing too fast. Wait a few seconds.")
            return (
                database.execute(
                    "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", astuple(record)
                ).lastrowid
                or 0
            )

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, explained(self._path):
            return self._database.execute(query, values).fetchall()

    def _kind(self, topic: str, kind: str) -> RecordKind:
        kinds: Mapping[str, RecordKind] = self._own_kinds
        if topic != ARCADE:
            if topic not in self._index.entries:
                raise NoSuchRoom
            kinds = {**_TALK, **self._index.entries[topic].game.records}
        if kind not in kinds:
            raise BadInput(f"There are no records of the kind {kind!r} there.")
        return kinds[kind]

    def _check_name(self, room: Any, record: Record) -> None:
        name = folded(record.body)
        check_name(record.body)
        if name.endswith(BOT_SUFFIX.strip()) and not self._is_bot(record.player):
            raise Refusal(f"Names that end in{BOT_SUFFIX} are for the house bots.")
        if any(folded(other) == name and player != record.player for player, other in self.names.items()):
            raise Refusal(f"Somebody here is already called {record.body}. Pick another name.")
