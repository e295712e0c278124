"""The live stream. Each message has the whole state, so a slow reader skips ahead and holds up nobody."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from parlour.arcade.arcade import Arcade
from parlour.arcade.entry import Entry
from parlour.arcade.http import documents

TICK = 0.25
TICKS_PER_HEARTBEAT = 20
MOST_STREAMS = 4000
MOST_STREAMS_PER_ADDRESS = 1000


@dataclass
class _Channel:
    readers: int = 0
    revision: object = None
    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    messages: dict[str | None, tuple[str, bytes]] = field(default_factory=dict)
    """The next message and its id, by the reader's last id. Nearly all readers share one."""

    def stir(self) -> None:
        self.stirred.set()
        self.stirred = asyncio.Event()


class Streams:
    def __init__(self, arcade: Arcade, closing: Callable[[], bool]) -> None:
        self._arcade = arcade
        self._closing = closing
        self._channels: dict[str, _Channel] = {}
        self._by_address: Counter[str] = Counter()

    def has_room_for(self, client: str) -> bool:
        return self._by_address.total() < MOST_STREAMS and self._by_address[client] < MOST_STREAMS_PER_ADDRESS

    async def run(self) -> None:
        """Passes on moves at once, and what the clock changes within a tick."""
        loop = asyncio.get_running_loop()

        def on_move(entry: Entry, *told: object) -> None:
            if entry.topic in self._channels:
                loop.call_soon_threadsafe(self._refresh, entry.topic)

        self._arcade.index.listeners.append(on_move)
        try:
            while True:
                for tick in range(TICKS_PER_HEARTBEAT):
                    await asyncio.sleep(TICK)
                    for topic, channel in self._channels.items():
                        channel.messages.clear()  # They carry the clock.
                        self._refresh(topic)
                        if tick == 0 or self._closing():
                            channel.stir()
        finally:
            self._arcade.index.listeners.remove(on_move)

    async def follow(self, topic: str, last_id: str | None, client: str) -> AsyncIterator[bytes]:
        channel = self._channels.setdefault(topic, _Channel())
        channel.readers += 1
        self._by_address[client] += 1
        try:
            self._refresh(topic)
            sent = None
            while not self._closing() and (entry := self._arcade.index.entries.get(topic)):
                stirred = channel.stirred
                if sent is channel.revision:
                    message = b'event: clock\ndata: {"clock":%.2f}\n\n' % self._arcade.chain.clock()
                else:
                    sent = channel.revision
                    if last_id not in channel.messages:
                        channel.messages[last_id] = self._message(entry, last_id)
                    last_id, message = channel.messages[last_id]
                yield message
                await stirred.wait()
        finally:
            self._by_address -= Counter([client])
            channel.readers -= 1
            if not channel.readers:
                del self._channels[topic]

    def _refresh(self, topic: str) -> None:
        channel, entry = self._channels.get(topic), self._arcade.index.entries.get(topic)
        if channel and entry:
            with self._arcade.index.lock:
                revision = entry.revision(self._arcade.now())
            if revision is not channel.revision:
                channel.revision = revision
                channel.messages.clear()
                channel.stir()

    def _message(self, entry: Entry, last_id: str | None) -> tuple[str, bytes]:
        with self._arcade.index.lock:
            new = entry.notes_after(last_id)
            story = {"notes": entry.notes() if new is None else new, "whole": new is None}
            document = documents.state(self._arcade, entry) | story
            data = documents.with_names(document, self._arcade.records.names)
            return entry.event_id, b"id: %b\nretry: 1000\ndata: %b\n\n" % (entry.event_id.encode(), data)
