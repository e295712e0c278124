"""The routes that read one game's rooms."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Header, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.http.general import ContractName, contract_document, indexed
from parlour.arcade.index.index import LOGS_IN_A_PAGE
from parlour.arcade.streams.reader import Place, Reader
from parlour.arcade.streams.streams import Streams
from parlour.core.fields import parse_address
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import Json

LARGEST = 2**63 - 1
Id = Annotated[int, Path(ge=0, le=LARGEST)]
Number = Annotated[int, Query(ge=0, le=LARGEST)]
AfterBlock = Annotated[int, Query(description="Answer only once this block is indexed.")]
Before = Annotated[int, Query(ge=0, le=LARGEST, description="Give only those with a lower number.")]


def routes(arcade: Arcade, streams: Streams, game: Game[Any]) -> APIRouter:
    router = APIRouter(prefix=f"/api/{game.name}", tags=[game.title])
    index = arcade.index
    one_replay = asyncio.Lock()  # A long game is slow to fold, and live ones come first.

    @router.get("")
    async def list_rooms(
        request: Request,
        before: Annotated[int | None, Query(description="List lower ids.")] = None,
    ) -> Response:
        """The newest hundred, and the oldest that are not finished."""
        await indexed(arcade, request)
        return documents.reply(arcade, {"rooms": index.rows(game.name, before)})

    @router.get("/contracts/{name}")
    async def contract(name: ContractName) -> Json:
        """The ABI and creation code of one of the game's contracts. The ABI serves every edition."""
        return contract_document(name, game.contract.package)

    @router.get("/{id}")
    async def show_room(request: Request, id: Id, block: AfterBlock = 0) -> Response:
        await indexed(arcade, request, block)
        snapshot = index.snapshot(RoomId(game.name, id))
        return documents.reply(arcade, documents.present_state(arcade, snapshot))

    @router.get("/{id}/events", response_class=StreamingResponse)
    async def follow_room(
        request: Request, id: Id, last_event_id: Annotated[str | None, Header()] = None
    ) -> Response:
        """Server-sent events. Each has the state, and the `notes` since the last id, or all if that is unknown."""
        room_id = RoomId(game.name, id)
        index.snapshot(room_id)  # Raises for a room that has no state to send.
        return streams.open(request, Reader({room_id: Place(last_event_id)}, wants_whole_states=True))

    @router.get("/{id}/replay")
    async def replay(id: Id, step: Annotated[int, Query(ge=0)]) -> Response:
        """The room as it was just after that many moves, with its story so far."""
        async with one_replay:
            past = await index.replay(RoomId(game.name, id), step)
        return documents.reply(arcade, documents.past_state(arcade, past) | {"notes": past.notes()})

    @router.get("/{id}/notes")
    def read_notes(
        id: Id,
        before: Before = LARGEST,
        kinds: Annotated[str, Query(max_length=200, description="With commas.")] = "",
    ) -> Response:
        """The room's story, a hundred notes at a time."""
        notes = index.notes(RoomId(game.name, id), before, kinds.split(",") if kinds else ())
        return documents.reply(arcade, {"notes": notes})

    @router.get("/{id}/missed")
    def read_missed(id: Id, player: str, after: Number) -> Response:
        """Since the note with that number: what happened to a player, and the other headlines."""
        return documents.reply(arcade, index.missed(RoomId(game.name, id), parse_address(player), after))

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
            index.logs, RoomId(game.name, id), (after_block, after_position), address
        )
        return Response(
            documents.encode({"logs": logs, "more": len(logs) == LOGS_IN_A_PAGE}),
            media_type="application/json",
        )

    @router.get("/{id}/outcomes")
    async def read_outcomes(id: Id, before: Before = LARGEST) -> Response:
        """Who placed where, a hundred rounds at a time. Most rooms have one round."""
        return documents.reply(arcade, {"outcomes": index.outcomes(RoomId(game.name, id), before)})

    @router.get("/{id}/talk")
    def read_talk(id: Id, player: str | None = None, after: Number = 0) -> list[Json]:
        """Signed messages after a number: the public ones, and the sealed ones from or to `player`."""
        room_id = RoomId(game.name, id)
        index.require(room_id)
        found = arcade.records.talk(str(room_id), parse_address(player) if player else None, after)
        return [asdict(record) | {"number": number} for number, record in found]

    return router
