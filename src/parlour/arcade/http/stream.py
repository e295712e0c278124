"""The live stream. Each message has the whole state, so a slow reader skips ahead and holds up nobody."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from fastapi import Response
from starlette.types import Receive, Scope, Send

from parlour.admission import limits
from parlour.admission.connections import Connection
from parlour.arcade.arcade import Arcade
from parlour.arcade.http import documents
from parlour.core.errors import ParlourError
from parlour.core.room import RoomId

log = logging.getLogger("parlour")

TICK = 0.25
TICKS_PER_HEARTBEAT = 20
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


@dataclass(eq=False)
class _Reader:
    connection: Connection
    last_id: str | None
    revision: int | None = None
    """Of the room, as it was last sent."""
    is_done: asyncio.Event = field(default_factory=asyncio.Event)


class Streams:
    """One task writes to every reader. Waking a task for each would cost more than the writing does."""

    def __init__(self, arcade: Arcade, closing: Callable[[], bool]) -> None:
        self._arcade = arcade
        self._closing = closing
        self._readers: dict[RoomId, set[_Reader]] = {}
        self._by_address: Counter[str] = Counter()
        self._to_send: set[RoomId] = set()
        self._has_work = asyncio.Event()

    def has_room_for(self, client: str) -> bool:
        return (
            self._by_address.total() < limits.STREAMS and self._by_address[client] < limits.STREAMS_BY_ADDRESS
        )

    async def run(self) -> None:
        """Passes on each change at once, and the chain's clock every few seconds."""
        loop = asyncio.get_running_loop()

        def on_change(room_id: RoomId) -> None:
            if room_id in self._readers:
                loop.call_soon_threadsafe(self._send_soon, room_id)

        self._arcade.index.on_change.append(on_change)
        try:
            await asyncio.gather(self._send_changes(), self._keep_time())
        finally:
            self._arcade.index.on_change.remove(on_change)

    async def follow(self, room_id: RoomId, reader: _Reader, client: str) -> None:
        """Returns when the reader is done."""
        self._readers.setdefault(room_id, set()).add(reader)
        self._by_address[client] += 1
        self._send_soon(room_id)
        try:
            await reader.is_done.wait()
        finally:
            self._by_address -= Counter([client])
            self._readers[room_id].remove(reader)
            if not self._readers[room_id]:
                del self._readers[room_id]

    def _send_soon(self, room_id: RoomId) -> None:
        self._to_send.add(room_id)
        self._has_work.set()

    async def _send_changes(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            rooms, self._to_send = self._to_send, set()
            for room_id in rooms:
                try:
                    await self._send_state(room_id)
                except Exception as error:  # One room's trouble must not stop the others.
                    if not isinstance(error, ParlourError):
                        log.exception("%s could not be streamed.", room_id)
                    self._end(room_id)
                await asyncio.sleep(0)

    async def _keep_time(self) -> None:
        while True:
            for _ in range(TICKS_PER_HEARTBEAT):
                await asyncio.sleep(TICK)
                for room_id in self._readers:
                    if self._closing():
                        self._end(room_id)
                    self._send_soon(room_id)  # For the readers that were backed up at its last change.
            clock = b'event: clock\ndata: {"clock":%.2f}\n\n' % self._arcade.chain.clock()
            for room_id in list(self._readers):
                for reader in self._ready_readers(room_id):
                    await reader.connection.send_more(clock)

    async def _send_state(self, room_id: RoomId) -> None:
        revision = self._arcade.index.revision(room_id)
        if revision is None:  # A reorg has taken the room away.
            self._end(room_id)
            return
        behind = [reader for reader in self._ready_readers(room_id) if reader.revision != revision]
        if not behind:
            return
        snapshot = self._arcade.index.snapshot(room_id)
        state = documents.present_state(self._arcade, snapshot)
        messages: dict[str | None, bytes] = {}  # By the reader's last id. Nearly all share one.
        for reader in behind:
            if reader.last_id not in messages:
                new = snapshot.notes_after(reader.last_id)
                story = {"notes": snapshot.notes() if new is None else new, "whole": new is None}
                data = documents.with_names(state | story, self._arcade.records.names)
                messages[reader.last_id] = b"id: %b\nretry: 1000\ndata: %b\n\n" % (
                    snapshot.event_id.encode(),
                    data,
                )
            await reader.connection.send_more(messages[reader.last_id])
            reader.last_id, reader.revision = snapshot.event_id, revision

    def _ready_readers(self, room_id: RoomId) -> list[_Reader]:
        readers = self._readers.get(room_id, ())
        return [
            reader for reader in readers if not reader.connection.is_backed_up and not reader.is_done.is_set()
        ]

    def _end(self, room_id: RoomId) -> None:
        for reader in self._readers.get(room_id, ()):
            reader.is_done.set()


class EventStream(Response):
    def __init__(self, streams: Streams, room_id: RoomId, last_id: str | None, client: str) -> None:
        super().__init__()
        self._streams = streams
        self._room_id = room_id
        self._last_id = last_id
        self._client = client

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reader = _Reader(scope["state"]["connection"], self._last_id)

        async def notice_a_disconnection() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            reader.is_done.set()

        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        listening = asyncio.create_task(notice_a_disconnection())
        try:
            await self._streams.follow(self._room_id, reader, self._client)
        finally:
            listening.cancel()
        await send({"type": "http.response.body"})
