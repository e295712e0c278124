"""The routes that read one game's rooms."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Header, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from parlour.admission.turns import Turns
from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.http.door import visitor_of
from parlour.arcade.http.general import ContractName, contract_document, indexed
from parlour.arcade.index.queries import Shelf
from parlour.arcade.streams.reader import Place, Reader
from parlour.arcade.streams.streams import Streams
from parlour.core.fields import parse_address
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import Json
from parlour.sdk import states

LARGEST = 2**63 - 1
PAGE = 100
MOST_UNFINISHED = 1000
LOGS_IN_A_PAGE = 5000
Id = Annotated[int, Path(ge=0, le=LARGEST)]
Number = Annotated[int, Query(ge=0, le=LARGEST)]
AfterBlock = Annotated[int, Query(description="Answer only once this block is indexed.")]
Before = Annotated[int, Query(ge=0, le=LARGEST, description="Give only those with a lower number.")]


def routes(arcade: Arcade, streams: Streams, game: Game[Any], replays: Turns) -> APIRouter:
    router = APIRouter(prefix=f"/api/{game.name}", tags=[game.title])
    index = arcade.index

    def existing(id: int) -> RoomId:
        index.require(RoomId(game.name, id))
        return RoomId(game.name, id)

    @router.get("")
    async def list_rooms(
        request: Request,
        before: Annotated[int, Query(ge=-LARGEST, le=LARGEST, description="List lower ids.")] = LARGEST,
        show: Annotated[Shelf | None, Query(description="List only these, the house's room first.")] = None,
        limit: Annotated[int, Query(ge=1, le=PAGE)] = PAGE,
    ) -> Response:
        """The newest first, and whether there are `more`. Without `show`, older rooms that are not finished follow."""
        await indexed(arcade, request)
        queries, now = index.fresh_queries(), arcade.now()
        rows = queries.rows(game.name, show or "all", now, before, limit + 1)
        rows, more = rows[:limit], len(rows) > limit
        if show is None and more:
            rows += queries.rows(game.name, "unfinished", now, rows[-1]["id"], MOST_UNFINISHED)
        house_room = (
            queries.row(arcade.first_room(game)) if game.bots.first_room and arcade.policy.has_house else None
        )
        if house_room and show in ("open", "quiet"):
            rows = [row for row in rows if row != house_room]
            if show == "open" and before == LARGEST:
                rows.insert(0, house_room)
        hidden = arcade.records.orders.hidden_rooms
        shown = [
            documents.row(arcade, game.name, row) for row in rows if f"{game.name}/{row['id']}" not in hidden
        ]
        return documents.reply(arcade, {"rooms": shown, "more": more})

    @router.get("/contracts/{name}")
    async def contract(name: ContractName) -> Json:
        """The ABI and creation code of one of the game's contracts. The ABI serves every edition."""
        return contract_document(name, game.contract.package)

    @router.get("/{id}")
    async def show_room(request: Request, id: Id, block: AfterBlock = 0) -> Response:
        await indexed(arcade, request, block)
        snapshot = index.snapshot(RoomId(game.name, id))
        return documents.reply(arcade, documents.present_state(arcade, snapshot))

    @router.get("/{id}/state")
    async def read_state(request: Request, id: Id, block: AfterBlock = 0) -> Json:
        """The room as the rules hold it. Only Parlour's own client, with the same `code`, can read it."""
        await indexed(arcade, request, block)
        snapshot = index.snapshot(RoomId(game.name, id))
        return {
            "code": states.code_of(game),
            "state": states.packed(snapshot.room),
            "diverged": snapshot.diverged,
        }

    @router.get("/{id}/events", response_class=StreamingResponse)
    async def follow_room(
        request: Request, id: Id, last_event_id: Annotated[str | None, Header()] = None
    ) -> Response:
        """Server-sent events. Each has the state, and the `notes` since the last id, or all if that is unknown."""
        room_id = RoomId(game.name, id)
        index.snapshot(room_id)  # Raises for a room that has no state to send.
        return streams.open(request, Reader({room_id: Place(last_event_id)}, wants_whole_states=True))

    @router.get("/{id}/replay")
    async def replay(request: Request, id: Id, step: Annotated[int, Query(ge=0)]) -> Response:
        """The room as it was just after that many moves, with its story so far."""
        async with replays.of(f"{game.name}/{id}", request.state.share):
            past = await asyncio.to_thread(index.replay, RoomId(game.name, id), step)
        return documents.reply(arcade, documents.past_state(arcade, past) | {"notes": past.notes()})

    @router.get("/{id}/notes")
    def read_notes(
        id: Id,
        before: Before = LARGEST,
        after: Number = 0,
        kinds: Annotated[str, Query(max_length=200, description="With commas.")] = "",
    ) -> Response:
        """The room's story, a hundred notes at a time."""
        notes = index.queries.notes(existing(id), before, PAGE, kinds.split(",") if kinds else (), after)
        return documents.reply(arcade, {"notes": notes})

    @router.get("/{id}/missed")
    def read_missed(id: Id, player: str, after: Number) -> Response:
        """Since the note with that number: what happened to a player, and the other headlines."""
        return documents.reply(arcade, index.queries.missed(existing(id), parse_address(player), after))

    @router.get("/{id}/logs")
    async def read_logs(
        request: Request,
        id: Id,
        block: AfterBlock = 0,
        after_block: Number = 0,
        after_position: Number = LARGEST,
        contract: str | None = None,
    ) -> Response:
        """The room's logs as the chain gave them, 5,000 at a time."""
        await indexed(arcade, request, block)
        address = parse_address(contract) if contract else None
        logs = await asyncio.to_thread(
            index.logs, RoomId(game.name, id), (after_block, after_position), LOGS_IN_A_PAGE, address
        )
        return Response(
            documents.encode({"logs": logs, "more": len(logs) == LOGS_IN_A_PAGE}),
            media_type="application/json",
        )

    @router.get("/{id}/outcomes")
    async def read_outcomes(id: Id, before: Before = LARGEST) -> Response:
        """Who placed where, a hundred rounds at a time. Most rooms have one round."""
        return documents.reply(arcade, {"outcomes": index.queries.outcomes(existing(id), before, PAGE)})

    @router.get("/{id}/talk")
    def read_talk(request: Request, id: Id, player: str | None = None, after: Number = 0) -> list[Json]:
        """Signed messages after a number: the public ones and, with their pass, the sealed ones from or to `player`."""
        topic, reader = str(existing(id)), parse_address(player) if player else None
        if reader:
            arcade.doorkeeper.require_to_be(reader, visitor_of(request), topic)
        found = arcade.records.talk(topic, reader, after)
        return [asdict(record) | {"number": number} for number, record in found]

    return router
