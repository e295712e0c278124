"""The routes that read one game's rooms."""

import asyncio
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Request, Response

from parlour.arcade.documents import Documents
from parlour.arcade.doorkeeper import Doorkeeper
from parlour.arcade.http.door import visitor_of
from parlour.arcade.http.openapi import as_a_stream, router_for
from parlour.arcade.http.parameters import LARGEST, AfterBlock, Before, Id, Indexed, Number
from parlour.arcade.index.index import Index
from parlour.arcade.index.queries import Shelf
from parlour.arcade.missed import MissedNews
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.of_a_game import replies_of
from parlour.arcade.replies.players import Message
from parlour.arcade.replies.rooms import Logs, Missed, Notes, Outcomes, Rows
from parlour.arcade.streams.reader import Place, Reader
from parlour.arcade.streams.streams import Streams
from parlour.core.fields import parse_address
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import Json

PAGE = 100
MOST_UNFINISHED = 1000
LOGS_IN_A_PAGE = 5000


def routes(
    game: Game[Any],
    *,
    index: Index,
    indexed: Indexed,
    records: RecordStore,
    documents: Documents,
    doorkeeper: Doorkeeper,
    streams: Streams,
    missed: MissedNews,
    house_room: RoomId | None,
) -> APIRouter:
    router = router_for(f"/api/{game.name}", game.title)
    replies = replies_of(game)
    one_replay_at_a_time = asyncio.Lock()

    def existing(id: int) -> RoomId:
        index.require(RoomId(game.name, id))
        return RoomId(game.name, id)

    @router.get("", response_model=Rows)
    async def list_rooms(
        before: Annotated[int, Query(ge=-LARGEST, le=LARGEST, description="List lower ids.")] = LARGEST,
        show: Annotated[Shelf | None, Query(description="List only these, the house's room first.")] = None,
        limit: Annotated[int, Query(ge=1, le=PAGE)] = PAGE,
    ) -> Json:
        """The game's rooms, the newest first. Without `show`, older rooms that are not finished follow."""
        await indexed(0)
        queries, now = index.fresh_queries(), index.now()
        rows = queries.rows(game.name, show or "all", now, before, limit + 1)
        rows, more = rows[:limit], len(rows) > limit
        if show is None and more:
            rows += queries.rows(game.name, "unfinished", now, rows[-1]["id"], MOST_UNFINISHED)
        if house_room and show in ("open", "quiet") and (house_row := queries.row(house_room)):
            rows = [row for row in rows if row != house_row]
            if show == "open" and before == LARGEST:
                rows.insert(0, house_row)
        shown = [row for row in rows if f"{game.name}/{row['id']}" not in records.orders.hidden_rooms]
        return documents.named({"rooms": [documents.titled(game.name, row) for row in shown], "more": more})

    @router.get("/{id}", response_model=replies.room)
    async def show_room(id: Id, block: AfterBlock = 0) -> Json:
        """A room as it stands."""
        await indexed(block)
        snapshot = index.snapshot(RoomId(game.name, id))
        game.contract.from_records(snapshot.room, partial(records.find, str(snapshot.room_id)))
        return documents.named(documents.present_state(snapshot))

    @router.get("/{id}/events", **as_a_stream(message=replies.event))
    async def follow_room(
        request: Request, id: Id, last_event_id: Annotated[str | None, Header()] = None
    ) -> Response:
        """Server-sent events. Each has the room, and its `notes` since the last id."""
        room_id = RoomId(game.name, id)
        index.snapshot(room_id)  # Raises for a room that has no state to send.
        return streams.open(request, Reader({room_id: Place(last_event_id)}, wants_whole_states=True))

    @router.get("/{id}/replay", response_model=replies.replay)
    async def replay(id: Id, step: Annotated[int, Query(ge=0)]) -> Json:
        """The room as it was just after that many moves, with its story so far."""
        async with one_replay_at_a_time:
            past = await asyncio.to_thread(index.replay, RoomId(game.name, id), step)
        return documents.named(documents.past_state(past) | {"notes": past.notes()})

    @router.get("/{id}/notes", response_model=Notes)
    def read_notes(
        id: Id,
        before: Before = LARGEST,
        after: Number = 0,
        kinds: Annotated[str, Query(max_length=200, description="With commas.")] = "",
    ) -> Json:
        """The room's story, a hundred notes at a time."""
        notes = index.queries.notes(existing(id), before, PAGE, kinds.split(",") if kinds else (), after)
        return documents.named({"notes": notes})

    @router.get("/{id}/missed", response_model=Missed)
    def read_missed(id: Id, player: str, after: Number) -> Json:
        """What happened to a player after the note with that number and after their last move, and the other headlines."""
        return documents.named(missed.in_a_room(existing(id), parse_address(player), after))

    @router.get("/{id}/logs", response_model=Logs)
    async def read_logs(
        id: Id,
        block: AfterBlock = 0,
        after_block: Annotated[int, Query(ge=-1, le=LARGEST)] = 0,
        after_position: Annotated[int, Query(ge=-1, le=LARGEST)] = LARGEST,
        contract: str | None = None,
    ) -> Json:
        """The room's logs as the chain gave them, 5,000 at a time."""
        await indexed(block)
        address = parse_address(contract) if contract else None
        logs = await asyncio.to_thread(
            index.logs, RoomId(game.name, id), (after_block, after_position), LOGS_IN_A_PAGE, address
        )
        return {"logs": logs, "more": len(logs) == LOGS_IN_A_PAGE}

    @router.get("/{id}/outcomes", response_model=Outcomes)
    async def read_outcomes(id: Id, before: Before = LARGEST) -> Json:
        """Who placed where, a hundred rounds at a time. Most rooms have one round."""
        return documents.named({"outcomes": index.queries.outcomes(existing(id), before, PAGE)})

    @router.get("/{id}/talk", response_model=list[Message])
    def read_talk(request: Request, id: Id, player: str | None = None, after: Number = 0) -> list[Json]:
        """Signed messages after a number: the public ones and, with their pass, the sealed ones from or to `player`."""
        topic, reader = str(existing(id)), parse_address(player) if player else None
        if reader:
            doorkeeper.require_to_be(reader, visitor_of(request), topic)
        return [asdict(record) | {"number": number} for number, record in records.talk(topic, reader, after)]

    return router
