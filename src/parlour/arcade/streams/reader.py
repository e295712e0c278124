"""One open stream, and what it has been sent so far."""

import asyncio
from dataclasses import dataclass, field

from parlour.admission.connections import Connection
from parlour.core.room import RoomId
from parlour.core.types import Address, Json

LARGEST_BACKLOG = 64 * 1024


@dataclass
class Place:
    """How far a reader has got in one room."""

    last_id: str | None
    """Of the last note."""
    revision: int | None = None
    advice: object = None


@dataclass(eq=False)
class Reader:
    places: dict[RoomId, Place]
    player: Address | None = None
    wants_whole_states: bool = False
    """A room's own route sends the whole state each time, and nothing else but the clock."""
    ends_at_once: bool = False
    parts: dict[RoomId, Json] = field(default_factory=dict)
    """What it was last told that each room owes its player and asks of them."""
    backlog: bytes = b""
    has_skipped: bool = False
    """It was backed up when one of its rooms changed."""
    connection: Connection = field(init=False)
    is_done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_ready(self) -> bool:
        return not self.connection.is_backed_up and not self.is_done.is_set()

    async def send(self, events: bytes = b"") -> None:
        """Sends events, or holds them while the connection is backed up. With too many held, the reader is dropped."""
        self.backlog += events
        if self.is_ready and self.backlog:
            events, self.backlog = self.backlog, b""
            try:
                await self.connection.send_more(events)
            except RuntimeError:
                # Its connection has just closed, which must not stop the writing to the others.
                self.is_done.set()
        elif len(self.backlog) > LARGEST_BACKLOG:
            self.is_done.set()
