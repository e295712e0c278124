"""The route of the one stream that a browser holds for all its tabs."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from parlour.arcade.http.openapi import as_a_stream, router_for
from parlour.arcade.replies.events import EVENTS
from parlour.arcade.streams.reader import Place, Reader
from parlour.arcade.streams.streams import Streams
from parlour.core.errors import BadInput
from parlour.core.fields import parse_address
from parlour.core.room import RoomId

MOST_ROOMS = 32
Rooms = Annotated[
    str, Query(max_length=4000, description="Such as `pots/1,tanks/2`. `@` and a last id may follow each.")
]


def routes(streams: Streams) -> APIRouter:
    router = router_for("/api", "Arcade")

    @router.get("/events", **as_a_stream(**EVENTS))
    async def follow(
        request: Request,
        rooms: Rooms = "",
        player: str | None = None,
        once: Annotated[
            bool, Query(description="End after the first events, for a client that polls.")
        ] = False,
    ) -> Response:
        """Server-sent events about several rooms and one player."""
        places = dict(_place(each) for each in rooms.split(",") if each)
        if len(places) > MOST_ROOMS:
            raise BadInput(f"One stream follows at most {MOST_ROOMS} rooms.")
        reader = Reader(places, parse_address(player) if player else None, ends_at_once=once)
        return streams.open(request, reader)

    return router


def _place(text: str) -> tuple[RoomId, Place]:
    topic, _, last_id = text.partition("@")
    room_id = RoomId.parse(topic)
    if room_id is None:
        raise BadInput(f"{topic[:40]!r} is not a room. One looks like pots/1.")
    return room_id, Place(last_id or None)
