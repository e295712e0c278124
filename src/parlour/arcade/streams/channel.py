"""The readers of one room. A slow one skips ahead to the whole state, and holds up nobody."""

import asyncio
from collections.abc import Mapping
from typing import Any

from parlour.arcade.documents import Documents, encode
from parlour.arcade.index.index import Index
from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.streams.reader import Place, Reader
from parlour.core.changes import changes
from parlour.core.room import RoomId
from parlour.core.types import Address, Json

SPECTATOR = Address("0x0000000000000000000000000000000000000001")
"""Everyone who has had no part in a room gets this address's advice."""
WRITES_AT_ONCE = 25
"""Then requests get a turn, so that a move does not wait for the last one to reach a large audience."""


def event(name: str, data: Mapping[str, Any]) -> bytes:
    return f"event: {name}\ndata: {encode(data)}\n\n".encode()


class Channel:
    def __init__(self, index: Index, documents: Documents, room_id: RoomId) -> None:
        self._index = index
        self._documents = documents
        self._room_id = room_id
        self.readers: set[Reader] = set()
        self._last: _Update | None = None

    async def bring_up_to_date(self) -> None:
        """Sends each reader what it lacks. Raises `NoSuchRoom`, or `Diverged` for a room that has no state."""
        room_id, revision = self._room_id, self._index.revision(self._room_id)
        behind = []
        for reader in self.readers:
            if not reader.is_ready:
                reader.has_skipped = True
            elif revision is None or reader.places[room_id].revision != revision:
                behind.append(reader)
        if not behind:
            return
        update = _Update(self._documents, self._index.snapshot(room_id), self._last)
        self._last = update
        for number, reader in enumerate(behind, 1):
            await reader.send(update.event_for(reader))
            if number % WRITES_AT_ONCE == 0:
                await asyncio.sleep(0)


class _Update:
    """One state of a room. Nearly all readers are at the same place, so it makes each event once."""

    def __init__(self, documents: Documents, snapshot: Snapshot, before: "_Update | None") -> None:
        self._documents = documents
        self._snapshot = snapshot
        self._state = documents.present_state(snapshot)
        self._revision_before = before._snapshot.revision if before else None
        self._changes = list(changes(before._state, self._state)) if before else []
        self._advice: dict[Address, Mapping[str, Any]] = {}
        self._bodies: dict[tuple[str | None, bool], Json] = {}
        self._events: dict[object, bytes] = {}

    def event_for(self, reader: Reader) -> bytes:
        """What brings the reader up to this state, which it then counts as having."""
        place = reader.places[self._snapshot.room_id]
        made = (
            self._whole_state(place) if reader.wants_whole_states else self._for_a_page(place, reader.player)
        )
        place.last_id, place.revision = self._snapshot.event_id, self._snapshot.revision
        return made

    def _whole_state(self, place: Place) -> bytes:
        if place.last_id not in self._events:
            data = encode(self._documents.named(self._state | self._story(place)))
            self._events[place.last_id] = (
                f"id: {self._snapshot.event_id}\nretry: 1000\ndata: {data}\n\n".encode()
            )
        return self._events[place.last_id]

    def _for_a_page(self, place: Place, player: Address | None) -> bytes:
        advised = player if player in self._snapshot.players else SPECTATOR
        advice = self._advice_for(advised)
        has_new_advice, place.advice = advice != place.advice, advice
        has_the_state_before = place.revision is not None and place.revision == self._revision_before
        kind = (place.last_id, has_the_state_before, advised if has_new_advice else None)
        if kind not in self._events:
            body = self._body(place, has_the_state_before)
            self._events[kind] = event("room", body | {"advice": advice} if has_new_advice else body)
        return self._events[kind]

    def _body(self, place: Place, has_the_state_before: bool) -> Json:
        kind = (place.last_id, has_the_state_before)
        if kind not in self._bodies:
            head = {"room": str(self._snapshot.room_id), "id": self._snapshot.event_id}
            news: Json = {"changes": self._changes} if has_the_state_before else {"state": self._state}
            self._bodies[kind] = self._documents.named(head | news | self._story(place))
        return self._bodies[kind]

    def _advice_for(self, player: Address) -> Mapping[str, Any]:
        if player not in self._advice:
            snapshot = self._snapshot
            self._advice[player] = snapshot.game.live_advice(snapshot.room, player, snapshot.time)
        return self._advice[player]

    def _story(self, place: Place) -> Json:
        new = self._snapshot.notes_after(place.last_id)
        return {"notes": self._snapshot.notes() if new is None else new, "whole": new is None}
