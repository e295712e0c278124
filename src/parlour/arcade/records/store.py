"""The arcade's store of signed records, which checks each before it keeps it."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import astuple, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from parlour.admission import limits
from parlour.admission.meter import Meter
from parlour.arcade.index.index import Index
from parlour.arcade.records import personal
from parlour.arcade.records.file import open_file, require_signed_for
from parlour.arcade.records.messages import Messages
from parlour.arcade.records.names import Names
from parlour.arcade.records.orders import Orders
from parlour.arcade.records.rematches import Rematches
from parlour.arcade.records.sessions import Sessions
from parlour.arcade.records.signatures import Signatures
from parlour.arcade.records.visits import Visits
from parlour.core import talk
from parlour.core.errors import BadInput, KeptAlready, NoSuchRoom, Refusal, StaleSerial
from parlour.core.game.game import Game
from parlour.core.loans import Loan
from parlour.core.records import (
    ARCADE,
    FORGET,
    INVITATION,
    LOAN,
    NAME,
    PREFERENCES,
    READ_MARKS,
    REMATCH,
    TITLE,
    VISIT,
    Record,
    RecordKind,
)
from parlour.core.room import RoomId
from parlour.core.sessions import SESSION, check_session
from parlour.core.types import Address, Json, Seconds
from parlour.storage.failures import Foreign

_SHOWN_TO_OTHERS = (talk.SAY, talk.WHISPER, NAME, TITLE)


class RecordStore:
    def __init__(
        self,
        path: Path,
        signatures: Signatures,
        index: Index,
        games: Mapping[str, Game[Any]],
        now: Callable[[], Seconds],
        is_of_the_house: Callable[[Address], bool],
    ) -> None:
        self._signatures = signatures
        self._index = index
        self._games = games
        self._lock = threading.RLock()
        self.database = open_file(path)
        try:
            require_signed_for(self.database, signatures.deployment_id)
        except Foreign:
            self.database.close()
            raise
        self.sessions = Sessions(self.find(ARCADE, SESSION), now)
        self.orders = Orders(self.database)
        self.orders.refresh()
        self.naming = Names(self.database, self.orders, now, is_of_the_house)
        self.names = self.naming.current
        self.messages = Messages(self.database, self.orders)
        self.talk = self.messages.read
        self.last_message = self.messages.last_numbers()
        self.visits = Visits(self.database)
        self.rematches = Rematches(index, self.find)
        self.own_kinds = {
            NAME: RecordKind(
                lambda room, record: self.naming.check_their_own_choice(record.player, record.body)
            ),
            talk.KEYS: RecordKind(talk.check_keys),
            PREFERENCES: RecordKind(talk.check_preferences),
            SESSION: RecordKind(check_session, piles_up=True),
            FORGET: RecordKind(self._check_forgetting),
        }
        """Those that belong to no room. The arcade's other parts add theirs."""
        self._room_kinds = {
            talk.SAY: RecordKind(talk.check_say, piles_up=True),
            talk.WHISPER: RecordKind(talk.check_whisper, piles_up=True),
            READ_MARKS: RecordKind(talk.check_read_marks),
            TITLE: RecordKind(talk.check_title),
            REMATCH: RecordKind(self.rematches.check),
            LOAN: RecordKind(self._check_loan),
        }
        self._messages_by_player = Meter(limits.MESSAGES_BY_PLAYER)
        self.on_record: list[Callable[[Record], None]] = []
        """Called after a record is kept. They must be quick."""
        self.of_room = lru_cache(maxsize=4096)(self._of_room)

    def find(self, topic: str, kind: str, player: Address | None = None) -> list[Record]:
        query = "SELECT * FROM records WHERE topic = ? AND kind = ? {} ORDER BY number"
        if player:
            rows = self.database.rows(query.format("AND player = ?"), topic, kind, player)
        else:
            rows = self.database.rows(query.format(""), topic, kind)
        records = [Record(*row[1:]) for row in rows]
        return [self._as_the_host_left_it(record) for record in records] if kind == NAME else records

    def find_public(self, topic: str, kind: str, player: Address | None) -> list[Record]:
        if kind in (talk.SAY, talk.WHISPER):
            raise BadInput("Messages are read from a room's /talk route.")
        if self._kind(topic, kind).private:
            raise Refusal(f"Records of the kind {kind!r} are for the keeper alone.")
        if kind == TITLE:
            return [title for title in self._titles_shown(topic) if player in (None, title.player)]
        return self.find(topic, kind, player)

    def knows(self, player: Address) -> bool:
        """Whether the player has ever been let in."""
        query = "SELECT 1 FROM records WHERE topic = ? AND kind IN (?, ?, ?, ?) AND player = ? LIMIT 1"
        return bool(self.database.rows(query, ARCADE, VISIT, NAME, talk.KEYS, FORGET, player))

    def keep_a_first_visit(self, visit: Record) -> None:
        with self._lock, self.database.transaction() as database:
            if not self.knows(visit.player):
                database.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, '', '')", astuple(visit)[:4])

    def require_signed(self, record: Record) -> Address | None:
        """Refuses a record that its player has not signed. Returns the session key that signed for them, if one did."""
        signer = self._signatures.signer(record)
        if signer == record.player or signer in self._record_keys(record):
            return None
        if signer and record.kind == VISIT and self.sessions.in_force(record.player, signer):
            return signer
        if signer and record.kind != LOAN and self.sessions.covers(record.player, signer, record.topic):
            return signer
        if record.kind != talk.KEYS or not self._signatures.is_by_a_smart_wallet(record):
            raise Refusal("That record is not signed by its player, or by a session of theirs for that room.")
        return None

    def add(self, record: Record) -> None:
        self.require_signed(record)
        if self._is_kept(record):  # Its sender may not have heard the first answer.
            raise KeptAlready
        if record.kind in _SHOWN_TO_OTHERS and record.player in self.orders.muted | self.orders.banned:
            raise Refusal(
                "The host has stopped you from writing here. You can still finish your games and claim."
            )
        if (
            record.kind == NAME
            and record.body
            and record.body == self.naming.fixed_by_the_host(record.player)
        ):
            return  # Keeping it would make the name their own, and so free to change.
        room_id = RoomId.parse(record.topic)
        if room_id:
            self._index.catch_up()
        kind = self._kind(record.topic, record.kind)
        room = self._index.snapshot(room_id).room if room_id else None
        with self._lock:
            self._require_not_deleted(record)
            kind.check(room, record)
            if record.kind == FORGET:
                self._forget(record)
            else:
                self._keep(record, kind)
                self.visits.note([record.player])
        for changed in self._rooms_changed_by(record):
            self._index.touch(changed)
        for hear_record in self.on_record:
            hear_record(record)

    def follow_orders(self) -> None:
        with self._lock:
            if self.orders.refresh():
                self.naming.reload()
                self.of_room.cache_clear()

    def close(self) -> None:
        try:
            self.visits.save()
        finally:
            self.database.close()

    def _of_room(self, topic: str) -> Json:
        """What a room's document shows of its records."""
        with self._lock:
            words = {word for record in self.find(topic, INVITATION) for word in record.body.split(",")}
            rematches = self.find(topic, REMATCH)
            titles = self._titles_shown(topic)
            loans = {each.player: Loan.parse(each.body) for each in self.find(topic, LOAN) if each.body}
        return {
            "invited": sorted(words),
            "rematches": rematches,
            "title": titles[0].body if titles else "",
            "loans": [{"player": player, **loan._asdict()} for player, loan in loans.items()],
        }

    def _titles_shown(self, topic: str) -> list[Record]:
        if topic in self.orders.hidden_rooms:
            return []
        rows = self.database.rows("SELECT * FROM records WHERE topic = ? AND kind = ?", topic, TITLE)
        titles = {row[0]: Record(*row[1:]) for row in rows}
        return [title for number, title in titles.items() if not self.orders.hides(number, title.player)]

    def _check_loan(self, room: Any, record: Record) -> None:
        if record.body and not self.sessions.covers(record.player, Loan.parse(record.body).key, record.topic):
            raise Refusal("That key has no session of yours in this room.")

    def _check_forgetting(self, room: object, request: Record) -> None:
        if request.body:
            raise BadInput("A request to be forgotten has no body.")
        if request.serial <= (latest := personal.latest_serial(self.database, request.player)):
            raise StaleSerial(latest)

    def _require_not_deleted(self, record: Record) -> None:
        if record.kind in (FORGET, *personal.DELETED_KINDS):
            for request in self.find(ARCADE, FORGET, record.player):
                if record.serial <= request.serial:
                    raise StaleSerial(request.serial)

    def _forget(self, request: Record) -> None:
        self.visits.drop(request.player)
        personal.forget(self.database, request)
        self.naming.reload()
        self.of_room.cache_clear()

    def _as_the_host_left_it(self, record: Record) -> Record:
        name = self.names.get(record.player, record.body)
        return record if name == record.body else replace(record, body=name, signature="")

    def _rooms_changed_by(self, record: Record) -> list[RoomId]:
        if record.kind in (NAME, FORGET):
            return [
                room_id
                for room_id, row, _ in self._index.queries.rooms_of(record.player)
                if not row["finished"] and room_id.game in self._games
            ]
        room_id = RoomId.parse(record.topic)
        return [room_id] if room_id and record.kind != READ_MARKS else []

    def _is_kept(self, record: Record) -> bool:
        query = (
            "SELECT 1 FROM records WHERE topic = ? AND kind = ? AND player = ? AND serial = ? AND body = ?"
        )
        return bool(self.database.rows(query, *astuple(record)[:5]))

    def _record_keys(self, record: Record) -> list[str]:
        """The key that the player named to sign their records. That key cannot name another."""
        if record.kind in (talk.KEYS, SESSION):
            return []
        return [keys.body.split()[1] for keys in self.find(ARCADE, talk.KEYS, record.player)]

    def _keep(self, record: Record, kind: RecordKind) -> None:
        same_owner = "topic = ? AND kind = ? AND player = ?"
        owner = (record.topic, record.kind, record.player)
        with self.database.transaction() as database:
            (latest,) = database.execute(
                f"SELECT max(serial) FROM records WHERE {same_owner}", owner
            ).fetchone()
            if latest is not None and record.serial <= latest:
                raise StaleSerial(latest)
            if not kind.piles_up:
                database.execute(f"DELETE FROM records WHERE {same_owner}", owner)
            elif not self._messages_by_player.take(record.player):
                raise Refusal("You are writing too fast. Wait a few seconds.")
            inserted = database.execute(
                "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", astuple(record)
            )
            if record.kind == NAME:
                self.naming.take(record.player, record.body)
        if record.kind in (talk.SAY, talk.WHISPER):
            self.last_message[record.topic] = inserted.lastrowid or 0
        if record.kind == SESSION:
            self.sessions.note(record)
        if record.kind in (INVITATION, LOAN, REMATCH, TITLE):
            self.of_room.cache_clear()

    def _kind(self, topic: str, kind: str) -> RecordKind:
        kinds: Mapping[str, RecordKind] = self.own_kinds
        if topic != ARCADE:
            room_id = RoomId.parse(topic)
            if room_id is None or self._index.revision(room_id) is None:
                raise NoSuchRoom
            kinds = {**self._room_kinds, **self._games[room_id.game].records}
        if kind not in kinds:
            raise BadInput(f"There are no records of the kind {kind!r} there.")
        return kinds[kind]
