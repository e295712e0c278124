"""Deciding who is told what. It works on a thread of its own, so it never slows a game."""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from parlour.arcade.agenda import Agenda
from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.core import talk
from parlour.core.errors import Diverged, NoSuchRoom
from parlour.core.game.game import Game
from parlour.core.records import Record
from parlour.core.room import RoomId
from parlour.core.types import Address, Json, Seconds
from parlour.core.wording import span

WRITTEN_TO, TURN, LATE = "You are written to", "It is your turn", "It is nearly too late"
LOOKS_AFTER = 0.5
"""Seconds after a room changes, so that one look serves for several moves."""
BURST_SECONDS = 3.0
SECONDS_BETWEEN_NOTICES = 20.0
LONGEST_WARNING = 3600
BACKLOG = 10_000


class Item(NamedTuple):
    label: str
    """Its kind, by which a player can turn it off."""
    text: str
    writer: Address | None = None


class Burst(NamedTuple):
    player: Address
    room_id: RoomId
    items: list[Item]


def labels(games: Mapping[str, Game[Any]]) -> list[str]:
    of_games = [notice.label for game in games.values() for notice in game.page.notices.values()]
    return list(dict.fromkeys([TURN, LATE, WRITTEN_TO, *of_games]))


class Notices:
    def __init__(
        self, index: Index, records: RecordStore, games: Mapping[str, Game[Any]], now: Callable[[], Seconds]
    ) -> None:
        self._index = index
        self._games = games
        self._now = now
        self._since = now()
        self.listeners: set[Address] = set()
        """The players who can be reached. Nothing is worked out for the others."""
        self.on_burst: list[Callable[[Burst], None]] = []
        self._notes: deque[tuple[RoomId, Json]] = deque(maxlen=BACKLOG)
        self._whispers: deque[Record] = deque(maxlen=BACKLOG)
        self.alarm = threading.Event()
        self._changed: Agenda[RoomId] = Agenda(self.alarm)
        self._awaited: dict[RoomId, tuple[frozenset[Address], Seconds | None]] = {}
        self._warnings: Agenda[tuple[RoomId, Seconds]] = Agenda()
        self._bursts: dict[tuple[Address, RoomId], list[Item]] = {}
        self._bursts_due: Agenda[tuple[Address, RoomId]] = Agenda()
        self._told_lately: dict[tuple[Address, RoomId], float] = {}
        self._was_live_at_the_start = set(index.live_rooms())
        for room_id in self._was_live_at_the_start:
            self._changed.add(room_id, 0)
        index.on_note.append(self._queue_a_note)
        index.on_change.append(lambda room_id: self._changed.add(room_id, time.monotonic() + LOOKS_AFTER))
        records.on_record.append(self._queue_a_whisper)

    def work(self) -> float:
        while self._notes:
            self._hear_note(*self._notes.popleft())
        while self._whispers:
            whisper = self._whispers.popleft()
            if room_id := RoomId.parse(whisper.topic):
                self._add(
                    Address(whisper.body[:42]),
                    room_id,
                    Item(WRITTEN_TO, f"{whisper.player} wrote to you", whisper.player),
                )
        for room_id in self._changed.take_due(time.monotonic()):
            with suppress(NoSuchRoom, Diverged):
                self._see_who_is_awaited(room_id)
        for room_id, deadline in self._warnings.take_due(self._now()):
            self._warn(room_id, deadline)
        self._send_bursts()
        next_by_the_real_clock = min(self._changed.next_time(), self._bursts_due.next_time())
        return min(next_by_the_real_clock - time.monotonic(), self._warnings.next_time() - self._now())

    def _queue_a_note(self, room_id: RoomId, note: Json) -> None:
        if self.listeners:
            self._notes.append((room_id, note))
            self.alarm.set()

    def _queue_a_whisper(self, record: Record) -> None:
        if record.kind == talk.WHISPER:
            self._whispers.append(record)
            self.alarm.set()

    def _hear_note(self, room_id: RoomId, note: Json) -> None:
        notice, data = self._games[room_id.game].page.notices.get(note["kind"]), note["data"] or {}
        if notice is None or note["time"] < self._since:
            return
        if "target" in data:
            players = [data["target"]]
        else:
            players = data.get("players") or (self._index.fresh_queries().row(room_id) or {}).get(
                "players", ()
            )
        for player in players:
            self._add(player, room_id, Item(notice.label, note["text"]))

    def _see_who_is_awaited(self, room_id: RoomId) -> None:
        """Tells players that it is their turn. Those who were awaited before a restart have been told already."""
        were_told = room_id in self._was_live_at_the_start
        self._was_live_at_the_start.discard(room_id)
        awaiting = self._index.awaiting(room_id)
        before, deadline = self._awaited.pop(room_id, (frozenset(), None))
        if not awaiting.players:
            return
        self._awaited[room_id] = frozenset(awaiting.players), awaiting.until
        for player in () if were_told else set(awaiting.players) - before:
            self._add(player, room_id, Item(TURN, "It is your turn"))
        if awaiting.is_final and awaiting.until and awaiting.until != deadline:
            warning = min(LONGEST_WARNING, (awaiting.until - self._now()) // 5)
            self._warnings.add((room_id, awaiting.until), awaiting.until - warning)

    def _warn(self, room_id: RoomId, deadline: Seconds) -> None:
        players, until = self._awaited.get(room_id, (frozenset(), None))
        if until == deadline > self._now():
            for player in players:
                self._add(player, room_id, Item(LATE, f"You have {span(deadline - self._now())} left"))

    def _add(self, player: Address, room_id: RoomId, item: Item) -> None:
        if player in self.listeners:
            key = player, room_id
            self._bursts[key] = [*self._bursts.get(key, ()), item][-50:]
            pause = 0.0 if item.label == LATE else SECONDS_BETWEEN_NOTICES
            self._bursts_due.add(
                key, max(time.monotonic() + BURST_SECONDS, self._told_lately.get(key, -pause) + pause)
            )

    def _send_bursts(self) -> None:
        now = time.monotonic()
        for key in self._bursts_due.take_due(now):
            self._told_lately = {
                other: at for other, at in self._told_lately.items() if at > now - SECONDS_BETWEEN_NOTICES
            }
            self._told_lately[key] = now
            burst = Burst(*key, self._bursts.pop(key))
            for hear_burst in self.on_burst:
                hear_burst(burst)
