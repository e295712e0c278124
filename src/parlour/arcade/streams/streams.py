"""Every open stream. One task writes to them all, since waking a task for each would cost more than the writing."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterable

from fastapi import HTTPException, Request, Response
from starlette.types import Receive, Scope, Send

from parlour.admission import limits
from parlour.admission.guard import client_of
from parlour.arcade.classes.lessons import PAUSED, Lessons
from parlour.arcade.documents import Documents
from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.events import ClockEvent
from parlour.arcade.replies.players import Part
from parlour.arcade.streams.channel import Channel, event
from parlour.arcade.streams.reader import Reader
from parlour.chain.interface import Chain
from parlour.core.errors import ParlourError
from parlour.core.records import PREFERENCES, READ_MARKS, Record
from parlour.core.room import RoomId
from parlour.core.types import Address, Json

log = logging.getLogger("parlour")

TICK = 0.25
TICKS_PER_HEARTBEAT = 20


class Streams:
    def __init__(
        self,
        chain: Chain,
        index: Index,
        records: RecordStore,
        documents: Documents,
        closing: Callable[[], bool],
        lessons: Lessons | None,
    ) -> None:
        self._chain = chain
        self._index = index
        self._store = records
        self._documents = documents
        self._closing = closing
        self._lessons = lessons
        self._readers: set[Reader] = set()
        self._channels: dict[RoomId, Channel] = {}
        self._by_player: dict[Address, set[Reader]] = {}
        self._by_address: Counter[str] = Counter()
        self._newcomers: list[Reader] = []
        self._changed: set[RoomId] = set()
        self._records: list[Record] = []
        self._notes: list[tuple[RoomId, Json]] = []
        self._has_work = asyncio.Event()
        self._has_readers = asyncio.Event()

    def open(self, request: Request, reader: Reader) -> Response:
        client = client_of(request)
        if len(self._readers) >= limits.STREAMS or self._by_address[client] >= limits.STREAMS_BY_ADDRESS:
            raise HTTPException(429, "Too many streams are open.")
        reader.connection = request.state.connection
        return _EventStream(self, reader, client)

    async def follow(self, reader: Reader, client: str) -> None:
        """Serves a reader until it is done."""
        self._by_address[client] += 1
        self._newcomers.append(reader)
        self._readers.add(reader)
        self._has_readers.set()
        self._has_work.set()
        try:
            await reader.is_done.wait()
        finally:
            reader.is_done.set()
            self._by_address -= Counter([client])
            self._forget(reader)

    async def run(self) -> None:
        """Passes on each change at once, and the chain's clock every few seconds."""
        loop = asyncio.get_running_loop()

        def note(work: Callable[[], None]) -> None:
            work()
            self._has_work.set()

        def on_change(room_id: RoomId) -> None:
            if room_id in self._channels or self._by_player or self._newcomers:
                loop.call_soon_threadsafe(note, lambda: self._changed.add(room_id))

        def on_record(record: Record) -> None:
            if record.kind in ("name", PREFERENCES, READ_MARKS):
                loop.call_soon_threadsafe(note, lambda: self._records.append(record))

        def on_notes(notes: list[tuple[RoomId, Json]]) -> None:
            wanted = [each for each in notes if any(map(self._by_player.get, each[1]["concerns"]))]
            if wanted:
                loop.call_soon_threadsafe(note, lambda: self._notes.extend(wanted))

        self._index.on_change.append(on_change)
        self._index.on_notes.append(on_notes)
        self._store.on_record.append(on_record)
        try:
            await asyncio.gather(self._work(), self._keep_time())
        finally:
            self._index.on_change.remove(on_change)
            self._index.on_notes.remove(on_notes)
            self._store.on_record.remove(on_record)

    async def _work(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            changed, self._changed = self._changed, set()
            newcomers, self._newcomers = self._newcomers, []
            records, self._records = self._records, []
            notes, self._notes = self._notes, []
            for room_id in changed:
                await self._send_state(room_id)
                await self._send_parts(room_id)
                await asyncio.sleep(0)
            for room_id, told in notes:
                await self._send_to_whom_it_concerns(room_id, told)
            await self._welcome([reader for reader in newcomers if not reader.is_done.is_set()])
            for record in records:
                await self._tell_of(record)

    async def _keep_time(self) -> None:
        while True:
            await self._has_readers.wait()
            acts = self._hosts_acts()
            for _ in range(TICKS_PER_HEARTBEAT):
                await asyncio.sleep(TICK)
                if acts != self._hosts_acts():
                    break
                if self._closing():
                    for reader in self._readers:
                        reader.is_done.set()
                for reader in _ready(each for each in self._readers if each.backlog or each.has_skipped):
                    reader.has_skipped = False
                    await reader.send()
                    self._changed.update(reader.places)
                    self._has_work.set()
            clock = self._clock()
            for reader in _ready(self._readers):
                await reader.send(clock)

    async def _welcome(self, readers: list[Reader]) -> None:
        for reader in readers:
            for room_id in reader.places:
                if room_id not in self._channels:
                    self._channels[room_id] = Channel(self._index, self._documents, room_id)
                self._channels[room_id].readers.add(reader)
            if reader.player:
                self._by_player.setdefault(reader.player, set()).add(reader)
        for reader in readers:
            if not reader.wants_whole_states:
                await reader.send(self._clock())
        for room_id in {room_id for reader in readers for room_id in reader.places}:
            await self._send_state(room_id)
        for reader in readers:
            try:
                if reader.player:
                    for row in self._index.rooms_of(reader.player):
                        await self._send_part(reader, row)
            except Exception:  # One player's trouble must not stop the others.
                log.exception("What their rooms ask of %s could not be worked out.", reader.player)
            if reader.ends_at_once:
                reader.is_done.set()

    async def _send_state(self, room_id: RoomId) -> None:
        channel = self._channels.get(room_id)
        if channel is None:
            return
        try:
            await channel.bring_up_to_date()
        except Exception as error:  # One room's trouble must not stop the others.
            if not isinstance(error, ParlourError):
                log.exception("%s could not be streamed.", room_id)
            await self._say_that_it_is_missing(room_id, channel)

    async def _say_that_it_is_missing(self, room_id: RoomId, channel: Channel) -> None:
        for reader in list(channel.readers):
            if reader.wants_whole_states:
                reader.is_done.set()
            elif reader.places[room_id].revision != 0:
                reader.places[room_id].revision = 0  # No room has this one.
                await reader.send(event("missing", {"room": str(room_id)}))

    async def _send_parts(self, room_id: RoomId) -> None:
        try:
            parts = self._index.parts(room_id, self._by_player.keys())
        except Exception:
            log.exception("What %s asks of its players could not be worked out.", room_id)
            return
        for player, part in parts.items():
            for reader in list(self._by_player.get(player, ())):
                await self._send_part(reader, part)

    async def _send_part(self, reader: Reader, row: Json) -> None:
        room_id, part = RoomId(row["game"], row["id"]), {key: row[key] for key in Part.__annotations__}
        is_empty = not (part["owed"] or part["awaited"] or part["due"] or part["offers"])
        if part == reader.parts.get(room_id) or (is_empty and room_id not in reader.parts):
            return
        reader.parts[room_id] = part
        await reader.send(event("yours", part))

    async def _send_to_whom_it_concerns(self, room_id: RoomId, note: Json) -> None:
        message = event("told", self._documents.named({"game": room_id.game, "id": room_id.id, "note": note}))
        for player in note["concerns"]:
            for reader in list(self._by_player.get(player, ())):
                await reader.send(message)

    async def _tell_of(self, record: Record) -> None:
        if record.kind != "name":
            readers, message = self._by_player.get(record.player, set()), event("preferences", {})
        else:
            readers, message = self._readers, event("names", {"names": {record.player: record.body}})
        for reader in [reader for reader in readers if not reader.wants_whole_states]:
            await reader.send(message)

    def _hosts_acts(self) -> tuple[int, int]:
        return self._store.orders.number, self._lessons.changes if self._lessons else 0

    def _clock(self) -> bytes:
        orders, lessons = self._hosts_acts()
        is_stopped = self._lessons is not None and self._lessons.stops_the_clock
        clock: ClockEvent = {
            "clock": round(self._chain.clock(), 2),
            "is_stopped": is_stopped,
            "orders": orders,
            "lessons": lessons,
            "trouble": self._chain.trouble or (PAUSED if is_stopped else None),
        }
        return event("clock", clock)

    def _forget(self, reader: Reader) -> None:
        self._readers.discard(reader)
        if not self._readers:
            self._has_readers.clear()
        for room_id in reader.places.keys() & self._channels.keys():
            self._channels[room_id].readers.discard(reader)
            if not self._channels[room_id].readers:
                del self._channels[room_id]
        if reader.player and reader.player in self._by_player:
            self._by_player[reader.player].discard(reader)
            if not self._by_player[reader.player]:
                del self._by_player[reader.player]


def _ready(readers: Iterable[Reader]) -> list[Reader]:
    return [reader for reader in readers if reader.is_ready]


class _EventStream(Response):
    def __init__(self, streams: Streams, reader: Reader, client: str) -> None:
        super().__init__()
        self._streams = streams
        self._reader = reader
        self._client = client

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def notice_a_disconnection() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            self._reader.is_done.set()

        headers = [
            (b"content-type", b"text/event-stream; charset=utf-8"),
            (b"cache-control", b"no-store"),
            (b"x-accel-buffering", b"no"),
        ]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        listening = asyncio.create_task(notice_a_disconnection())
        try:
            await self._streams.follow(self._reader, self._client)
        finally:
            listening.cancel()
        await send({"type": "http.response.body", "body": self._reader.backlog})
