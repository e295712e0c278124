"""The live stream. Each message has the whole state, so a slow reader skips ahead and holds up nobody."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from parlour.admission import limits
from parlour.arcade.arcade import Arcade
from parlour.arcade.http import documents
from parlour.core.room import RoomId

TICK = 0.25
TICKS_PER_HEARTBEAT = 20


@dataclass
class _Channel:
    readers: int = 0
    revision: int | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    messages: dict[str | None, tuple[str, bytes]] = field(default_factory=dict)
    """The next message and its id, by the reader's last id. Nearly all readers share one."""

    def wake_readers(self) -> None:
        self.woken.set()
        self.woken = asyncio.Event()


class Streams:
    def __init__(self, arcade: Arcade, closing: Callable[[], bool]) -> None:
        self._arcade = arcade
        self._closing = closing
        self._channels: dict[RoomId, _Channel] = {}
        self._by_address: Counter[str] = Counter()

    def has_room_for(self, client: str) -> bool:
        return (
            self._by_address.total() < limits.STREAMS and self._by_address[client] < limits.STREAMS_BY_ADDRESS
        )

    async def run(self) -> None:
        """Passes on each change at once, and the chain's clock every few seconds."""
        loop = asyncio.get_running_loop()

        def on_change(room_id: RoomId) -> None:
            if room_id in self._channels:
                loop.call_soon_threadsafe(self._refresh, room_id)

        self._arcade.index.on_change.append(on_change)
        try:
            while True:
                for tick in range(TICKS_PER_HEARTBEAT):
                    await asyncio.sleep(TICK)
                    for channel in self._channels.values():
                        channel.messages.clear()  # They carry the clock.
                        if tick == 0 or self._closing():
                            channel.wake_readers()
        finally:
            self._arcade.index.on_change.remove(on_change)

    async def follow(self, room_id: RoomId, last_id: str | None, client: str) -> AsyncIterator[bytes]:
        channel = self._channels.setdefault(room_id, _Channel())
        channel.readers += 1
        self._by_address[client] += 1
        try:
            self._refresh(room_id)
            sent = None
            while not self._closing() and self._arcade.index.revision(room_id):
                woken = channel.woken
                if sent == channel.revision:
                    message = b'event: clock\ndata: {"clock":%.2f}\n\n' % self._arcade.chain.clock()
                else:
                    sent = channel.revision
                    if last_id not in channel.messages:
                        channel.messages[last_id] = self._message(room_id, last_id)
                    last_id, message = channel.messages[last_id]
                yield message
                await woken.wait()
        finally:
            self._by_address -= Counter([client])
            channel.readers -= 1
            if not channel.readers:
                del self._channels[room_id]

    def _refresh(self, room_id: RoomId) -> None:
        channel, revision = self._channels.get(room_id), self._arcade.index.revision(room_id)
        if channel and revision != channel.revision:
            channel.revision = revision
            channel.messages.clear()
            channel.wake_readers()

    def _message(self, room_id: RoomId, last_id: str | None) -> tuple[str, bytes]:
        snapshot = self._arcade.index.snapshot(room_id)
        new = snapshot.notes_after(last_id)
        story = {"notes": snapshot.notes() if new is None else new, "whole": new is None}
        document = documents.present_state(self._arcade, snapshot) | story
        data = documents.with_names(document, self._arcade.records.names)
        return snapshot.event_id, b"id: %b\nretry: 1000\ndata: %b\n\n" % (snapshot.event_id.encode(), data)
