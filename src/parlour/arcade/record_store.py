"""The arcade's store of signed records, which checks each before it keeps it."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import astuple
from functools import lru_cache
from pathlib import Path
from typing import Any

from parlour.admission import limits
from parlour.admission.meter import Meter
from parlour.arcade.index.index import Index
from parlour.chain.keys import text_signer
from parlour.core import talk
from parlour.core.errors import BadInput, NoSuchRoom, Refusal
from parlour.core.game.game import Game
from parlour.core.names import BOT_SUFFIX, check_name, folded
from parlour.core.records import ARCADE, INVITATION, PREFERENCES, READ_MARKS, REMATCH, Record, RecordKind
from parlour.core.room import RoomId
from parlour.core.types import Address, Json
from parlour.storage import Database

MIGRATIONS = [
    """
CREATE TABLE records (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    topic TEXT, kind TEXT, player TEXT, serial INTEGER, body TEXT, signature TEXT);
CREATE INDEX records_by_player ON records (topic, kind, player)
"""
]
MESSAGES_SERVED = 200
_TALK = {
    talk.SAY: RecordKind(talk.check_say, piles_up=True),
    talk.WHISPER: RecordKind(talk.check_whisper, piles_up=True),
}
_IS_TALK = f"kind IN ('{talk.SAY}', '{talk.WHISPER}')"


class RecordStore:
    def __init__(
        self,
        path: Path,
        deployment_id: str,
        index: Index,
        games: Mapping[str, Game[Any]],
        is_bot: Callable[[Address], bool],
    ) -> None:
        self._deployment_id = deployment_id
        self._index = index
        self._games = games
        self._is_bot = is_bot
        self._lock = threading.RLock()
        self._database = Database(path, MIGRATIONS)
        self._own_kinds = {
            "name": RecordKind(self._check_name),
            talk.KEYS: RecordKind(talk.check_keys),
            PREFERENCES: RecordKind(talk.check_preferences),
        }
        self._room_kinds = {
            **_TALK,
            REMATCH: RecordKind(self._check_rematch),
            READ_MARKS: RecordKind(talk.check_read_marks),
        }
        self.on_record: list[Callable[[Record], None]] = []
        """Called after a record is kept. They must be quick."""
        self.of_room = lru_cache(maxsize=1024)(self._of_room)
        self._messages_by_player = Meter(limits.MESSAGES_BY_PLAYER)
        self.last_message: dict[str, int] = dict(
            self._database.rows(f"SELECT topic, max(number) FROM records WHERE {_IS_TALK} GROUP BY topic")
        )
        self.names = {record.player: record.body for record in self.find(ARCADE, "name")}

    def find(self, topic: str, kind: str, player: Address | None = None) -> list[Record]:
        query = "SELECT * FROM records WHERE topic = ? AND kind = ? AND player = coalesce(?, player) ORDER BY number"
        return [Record(*row[1:]) for row in self._database.rows(query, topic, kind, player)]

    def talk(self, topic: str, player: Address | None, after: int = 0) -> list[tuple[int, Record]]:
        """Each channel has its own limit, so that a busy public one hides no private message."""
        query = "SELECT * FROM records WHERE topic = ? AND number > ? AND kind = ? {} ORDER BY number DESC LIMIT ?"
        rows = self._database.rows(query.format(""), topic, after, talk.SAY, MESSAGES_SERVED)
        mine = query.format("AND ? IN (player, substr(body, 1, 42))")
        rows += self._database.rows(mine, topic, after, talk.WHISPER, player, 5 * MESSAGES_SERVED)
        return [(row[0], Record(*row[1:])) for row in sorted(rows)]

    def find_public(self, topic: str, kind: str, player: Address | None) -> list[Record]:
        if kind in _TALK:
            raise BadInput("Messages are read from a room's /talk route.")
        if self._kind(topic, kind).private:
            raise Refusal(f"Records of the kind {kind!r} are for the keeper alone.")
        return self.find(topic, kind, player)

    def add(self, record: Record) -> None:
        if text_signer(record.signed_text(self._deployment_id), record.signature) not in self._may_sign(
            record
        ):
            raise Refusal("That record is not signed by its player.")
        if self._is_kept(record):  # Its sender did not hear the first answer.
            return
        self._index.catch_up()
        kind, room_id = self._kind(record.topic, record.kind), RoomId.parse(record.topic)
        room = self._index.snapshot(room_id).room if room_id else None
        with self._lock:
            kind.check(room, record)
            number = self._keep(record, kind)
            if kind.piles_up:
                self.last_message[record.topic] = number
            if record.kind == "name":
                self.names[record.player] = record.body
            if record.kind in (INVITATION, REMATCH):
                self.of_room.cache_clear()
        if room_id and record.kind != READ_MARKS:
            self._index.touch(room_id)
        for hear_record in self.on_record:
            hear_record(record)

    def close(self) -> None:
        self._database.close()

    def _of_room(self, topic: str) -> Json:
        """What a room's document shows of its records."""
        with self._lock:
            words = {word for record in self.find(topic, INVITATION) for word in record.body.split(",")}
            rematches = [{"id": int(each.body), "by": each.player} for each in self.find(topic, REMATCH)]
        return {"invited": sorted(words), "rematch": rematches[0] if rematches else None}

    def _is_kept(self, record: Record) -> bool:
        query = (
            "SELECT 1 FROM records WHERE topic = ? AND kind = ? AND player = ? AND serial = ? AND body = ?"
        )
        return bool(self._database.rows(query, *astuple(record)[:5]))

    def _check_rematch(self, room: Any, record: Record) -> None:
        played = RoomId.parse(record.topic)
        assert played
        rematch = RoomId.parse(f"{played.game}/{record.body}")
        if rematch is None or rematch.id <= played.id:
            raise BadInput("A rematch is the id of a later room of the same game.")
        has_a_part = record.player in self._index.snapshot(played).players
        if not has_a_part or self._index.snapshot(rematch).room.creator != record.player:
            raise Refusal("Only somebody who took part can offer a rematch, in a room that they opened.")

    def _may_sign(self, record: Record) -> list[str]:
        """The player, or the key that they named for their sessions. That key cannot name another."""
        if record.kind == talk.KEYS:
            return [record.player]
        session_signers = [keys.body.split()[1] for keys in self.find(ARCADE, talk.KEYS, record.player)]
        return [record.player, *session_signers]

    def _keep(self, record: Record, kind: RecordKind) -> int:
        same_owner = "topic = ? AND kind = ? AND player = ?"
        owner = (record.topic, record.kind, record.player)
        with self._database.transaction() as database:
            (latest,) = database.execute(
                f"SELECT max(serial) FROM records WHERE {same_owner}", owner
            ).fetchone()
            if latest is not None and record.serial <= latest:
                raise Refusal("That record is no newer than one already kept. Check this device's clock.")
            if not kind.piles_up:
                database.execute(f"DELETE FROM records WHERE {same_owner}", owner)
            elif not self._messages_by_player.take(record.player):
                raise Refusal("You are writing too fast. Wait a few seconds.")
            inserted = database.execute(
                "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", astuple(record)
            )
            return inserted.lastrowid or 0

    def _kind(self, topic: str, kind: str) -> RecordKind:
        kinds: Mapping[str, RecordKind] = self._own_kinds
        if topic != ARCADE:
            room_id = RoomId.parse(topic)
            if room_id is None or self._index.revision(room_id) is None:
                raise NoSuchRoom
            kinds = {**self._room_kinds, **self._games[room_id.game].records}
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
