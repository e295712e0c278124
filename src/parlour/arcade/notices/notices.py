"""Deciding who is told what. It works on a thread of its own, so it never slows a game."""

import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from parlour.arcade.agenda import Agenda
from parlour.arcade.index.index import Index
from parlour.arcade.notices.courier import Courier
from parlour.arcade.notices.letters import LATE, NEWS, NEWS_FOR, TURN, WRITTEN_TO
from parlour.arcade.notices.outbox import Bookmark, Letter, Outbox
from parlour.arcade.records.store import RecordStore
from parlour.core import talk
from parlour.core.errors import Diverged, NoSuchRoom
from parlour.core.game.game import Game
from parlour.core.records import FORGET, Record
from parlour.core.room import RoomId
from parlour.core.types import Address, Json

LOOKS_AFTER = 0.5
"""Seconds after a room changes, so that one look serves for several moves."""
LONGEST_WARNING = 3600


class Notices:
    """Reads on from the outbox's bookmarks, and puts a letter there for each thing that somebody should be told."""

    def __init__(
        self,
        index: Index,
        records: RecordStore,
        games: Mapping[str, Game[Any]],
        outbox: Outbox,
        courier: Courier,
    ) -> None:
        self._index = index
        self._messages = records.messages
        self._games = games
        self._outbox = outbox
        self._courier = courier
        self.alarm = threading.Event()
        self._changed: Agenda[RoomId] = Agenda(self.alarm)
        self._warnings: Agenda[RoomId] = Agenda()
        self._unread: set[RoomId] = {*index.live_rooms(), *outbox.rooms_that_were_live()}
        index.on_change.append(lambda room_id: self._changed.add(room_id, time.monotonic() + LOOKS_AFTER))
        records.on_record.append(self._hear_record)

    def work(self) -> float:
        self._unread.update(self._changed.take_due(time.monotonic()))
        self._unread.update(self._warnings.take_due(self._index.now()))
        live_rooms = set(self._index.live_rooms())
        whispers = self._messages.whispers_after(self._outbox.last_message)
        letters = [letter for _, whisper in whispers for letter in self._of_a_whisper(whisper)]
        bookmarks = {}
        for room_id in self._unread:
            with suppress(NoSuchRoom, Diverged):
                bookmarks[room_id], of_the_room = self._read_on(room_id)
                letters += of_the_room
        if bookmarks or whispers:
            addressed = [(to, letter) for letter in letters for to in self._courier.destinations_of(letter)]
            last_message = whispers[-1][0] if whispers else self._outbox.last_message
            self._outbox.add(addressed, bookmarks, live_rooms, last_message)
            for destination, letter in addressed:
                self._courier.expect(destination, is_urgent=letter.label == LATE)
        self._unread.clear()
        next_look = self._changed.next_time() - time.monotonic()
        return min(next_look, self._warnings.next_time() - self._index.now())

    def _hear_record(self, record: Record) -> None:
        if record.kind == talk.WHISPER:
            self.alarm.set()
        if record.kind == FORGET:
            self._outbox.remove_all_for(record.player)

    def _of_a_whisper(self, whisper: Record) -> Iterator[Letter]:
        if room_id := RoomId.parse(whisper.topic):
            text, reader = f"{whisper.player} wrote to you", Address(whisper.body[:42])
            yield Letter(room_id, self._index.now(), WRITTEN_TO, text, reader, writer=whisper.player)

    def _read_on(self, room_id: RoomId) -> tuple[Bookmark, list[Letter]]:
        """A room's new bookmark, and the letters for what has happened since its last."""
        before = self._outbox.bookmark(room_id)
        bookmark, of_the_turn = self._see_who_is_awaited(room_id, before)
        notes = self._index.queries.notes(room_id, before=sys.maxsize, limit=-1, after=before.last_note)
        since = max(self._outbox.since, self._index.now() - NEWS_FOR)
        letters = [
            letter for note in notes if note["time"] >= since for letter in self._of_a_note(room_id, note)
        ]
        # After a reorg a room may have fewer notes than were read.
        latest = notes[-1:] or self._index.queries.notes(room_id, before=sys.maxsize, limit=1)
        return bookmark._replace(last_note=latest[0]["number"] if latest else 0), letters + of_the_turn

    def _of_a_note(self, room_id: RoomId, note: Json) -> Iterator[Letter]:
        letter = Letter(room_id, note["time"], NEWS, note["text"], note=note["number"])
        if note["headline"] or note["kind"] == "open":
            yield letter
        if notice := self._games[room_id.game].page.notices.get(note["kind"]):
            for player in self._readers_of(room_id, note["data"] or {}):
                yield letter._replace(label=notice.label, player=player)

    def _readers_of(self, room_id: RoomId, data: Json) -> list[Address]:
        if "target" in data:
            return [data["target"]]
        row = {} if data.get("players") else self._index.fresh_queries().row(room_id) or {}
        return list(data.get("players") or row.get("players", ()))

    def _see_who_is_awaited(self, room_id: RoomId, before: Bookmark) -> tuple[Bookmark, list[Letter]]:
        awaiting, now = self._index.awaiting(room_id), self._index.now()
        players = list(awaiting.players)
        letters = [Letter(room_id, now, TURN, TURN, player) for player in set(players) - set(before.awaited)]
        deadline = awaiting.until if players and awaiting.is_final else None
        if deadline is None:
            return Bookmark(awaited=players), letters
        warn_at = before.warn_at
        if deadline != before.deadline:
            warn_at = deadline - min(LONGEST_WARNING, (deadline - now) // 5)
        if warn_at is not None and warn_at <= now:
            letters += [Letter(room_id, now, LATE, LATE, player, until=deadline) for player in players]
            warn_at = None
        if warn_at is not None:
            self._warnings.add(room_id, warn_at)
        return Bookmark(awaited=players, deadline=deadline, warn_at=warn_at), letters
