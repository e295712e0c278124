"""The readers of one room. A slow one skips ahead to the whole state, and holds up nobody."""

import asyncio
from functools import cache

from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.streams.reader import Reader
from parlour.core.changes import changes
from parlour.core.room import RoomId
from parlour.core.types import Address, Json

SPECTATOR = Address("0x0000000000000000000000000000000000000001")
"""Everyone who has had no part in a room gets this address's advice."""
WRITES_AT_ONCE = 25
"""Then requests get a turn, so that a move does not wait for the last one to reach a large audience."""


def event(name: str, data: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)


class Channel:
    def __init__(self, arcade: Arcade, room_id: RoomId) -> None:
        self._arcade = arcade
        self._room_id = room_id
        self.readers: set[Reader] = set()
        self._revision: int | None = None
        self._state: Json = {}

    async def bring_up_to_date(self) -> None:
        """Raises `NoSuchRoom`, or `Diverged` for a room that has no state."""
        room_id, revision = self._room_id, self._arcade.index.revision(self._room_id)
        behind = []
        for reader in self.readers:
            if not reader.is_ready:
                reader.has_skipped = True
            elif revision is None or reader.places[room_id].revision != revision:
                behind.append(reader)
        if not behind:
            return
        snapshot = self._arcade.index.snapshot(room_id)
        state = documents.present_state(self._arcade, snapshot)
        # Nearly all readers are at the same place, so each message is made once.
        whole = cache(lambda last_id: self._whole(snapshot, state, last_id))
        fresh = cache(lambda last_id: self._message(snapshot, {"state": state}, last_id))
        changed = cache(
            lambda last_id: self._message(snapshot, {"changes": list(changes(self._state, state))}, last_id)
        )
        advice = cache(lambda player: self._advice(snapshot, player))
        for number, reader in enumerate(behind, 1):
            place = reader.places[room_id]
            if reader.wants_whole_states:
                events = whole(place.last_id)
            else:
                has_the_last_state = place.revision is not None and place.revision == self._revision
                message = changed(place.last_id) if has_the_last_state else fresh(place.last_id)
                new_advice = advice(reader.player if reader.player in snapshot.players else SPECTATOR)
                if new_advice != place.advice:
                    place.advice, message = new_advice, b'%b,"advice":%b}' % (message[:-1], new_advice)
                events = event("room", message)
            place.last_id, place.revision = snapshot.event_id, snapshot.revision
            await reader.send(events)
            if number % WRITES_AT_ONCE == 0:
                await asyncio.sleep(0)
        self._revision, self._state = snapshot.revision, state

    def _whole(self, snapshot: Snapshot, state: Json, last_id: str | None) -> bytes:
        data = documents.with_names(state | _story(snapshot, last_id), self._arcade.records.names)
        return b"id: %b\nretry: 1000\ndata: %b\n\n" % (snapshot.event_id.encode(), data)

    def _message(self, snapshot: Snapshot, body: Json, last_id: str | None) -> bytes:
        head = {"room": str(self._room_id), "id": snapshot.event_id}
        return documents.with_names(head | body | _story(snapshot, last_id), self._arcade.records.names)

    def _advice(self, snapshot: Snapshot, player: Address) -> bytes:
        return documents.encode(snapshot.game.live_advice(snapshot.room, player, snapshot.time)).encode()


def _story(snapshot: Snapshot, last_id: str | None) -> Json:
    new = snapshot.notes_after(last_id)
    return {"notes": snapshot.notes() if new is None else new, "whole": new is None}
