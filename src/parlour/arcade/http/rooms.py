"""The routes of one game. They read and advise; moves go to the chain."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Path, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from parlour.arcade.arcade import Arcade
from parlour.arcade.http import documents
from parlour.arcade.http.guards import client_of
from parlour.arcade.http.stream import Streams
from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import describe, dump, load, parse_address
from parlour.core.game import Game
from parlour.core.moves import Move, Opening
from parlour.core.types import Json

Id = Annotated[int, Path(ge=0, lt=2**63)]
AfterBlock = Annotated[int, Query(description="Answer only once this block is indexed.")]
PAGE = 100
STEPS_AT_A_TIME = 10


class Preview(BaseModel):
    player: str
    actions: list[Json] = Field(max_length=4, description='As in a scenario: `{"do": "settle"}`.')


class Draft(BaseModel):
    creator: str
    wishes: Json = {}
    settings: Json = {}


def routes(arcade: Arcade, streams: Streams, game: Game[Any]) -> APIRouter:
    router = APIRouter(prefix=f"/api/{game.name}", tags=[game.title])
    index = arcade.index
    one_replay = asyncio.Lock()  # A long game is slow to fold, and live ones come first.

    def reply(document: Json) -> Response:
        return Response(documents.with_names(document, arcade.records.names), media_type="application/json")

    async def indexed(request: Request, block: int = 0) -> None:
        with request.state.share.idle():
            await arcade.indexed(block)

    @router.get("")
    async def list_rooms(
        request: Request,
        before: Annotated[int | None, Query(description="List lower ids.")] = None,
    ) -> Response:
        """The newest hundred, and the oldest that are not finished."""
        await indexed(request)
        now = arcade.now()
        with index.lock:
            entries = [
                e for e in index.entries.values() if e.game is game and (before is None or e.id < before)
            ]
            entries.sort(key=lambda entry: -entry.id)
            rows = [game.row(entry.room, max(now, entry.time)) for entry in entries[:PAGE]]
            older = [
                row
                for entry in entries[PAGE:][-PAGE:]
                if not (row := game.row(entry.room, max(now, entry.time)))["finished"]
            ]
        return reply({"rooms": rows + older})

    @router.post("/settings")
    async def draft_settings(draft: Draft) -> Json:
        """Fills in settings from a few wishes, explains each, and says what is wrong with them."""
        suggested = arcade.house_settings[game.name] | game.suggest(draft.wishes | {"creator": draft.creator})
        settings: Any = load(game.settings, suggested | draft.settings, arcade.connection.resolve)
        answer = {"fields": describe(game.settings), "settings": dump(settings), "cost": 0, "problem": None}
        try:
            room = game.open(0, Opening(parse_address(draft.creator), settings, arcade.now()))
        except Refusal as refusal:
            return answer | {"problem": {"text": str(refusal), "setting": getattr(refusal, "setting", None)}}
        return answer | {"settings": dump(room.settings), "cost": room.ledger.opening}

    @router.get("/{id}")
    async def show_room(request: Request, id: Id, block: AfterBlock = 0) -> Response:
        await indexed(request, block)
        with index.lock:
            return reply(documents.state(arcade, index.entry(game, id)))

    @router.get("/{id}/events", response_class=StreamingResponse)
    async def follow_room(
        request: Request, id: Id, last_event_id: Annotated[str | None, Header()] = None
    ) -> StreamingResponse:
        """Server-sent events. Each has the state, and the `notes` since the last id, or all if that is unknown."""
        topic, client = index.entry(game, id).topic, client_of(request)
        if not streams.has_room_for(client):
            raise HTTPException(429, "Too many streams are open.")
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingResponse(
            streams.follow(topic, last_event_id, client), 200, headers, "text/event-stream"
        )

    @router.get("/{id}/replay")
    async def replay(id: Id, step: Annotated[int, Query(ge=0)]) -> Response:
        """The room as it was just after that many moves, with its story so far."""
        async with one_replay:
            for past in index.replay(game, id, step):
                if past.steps % STEPS_AT_A_TIME == 0:
                    await asyncio.sleep(0)
        return reply(documents.state(arcade, past, past.time) | {"notes": past.notes()})

    @router.get("/{id}/talk")
    def read_talk(
        id: Id, player: str | None = None, after: Annotated[int, Query(ge=0, lt=2**63)] = 0
    ) -> list[Json]:
        """Signed messages after a number: the public ones, and the sealed ones from or to `player`."""
        found = arcade.records.talk(
            index.entry(game, id).topic, parse_address(player) if player else None, after
        )
        return [asdict(record) | {"number": number} for number, record in found]

    @router.get("/{id}/advice")
    async def advise(id: Id, player: str) -> Response:
        """What a player could do now."""
        with index.lock:
            entry = index.entry(game, id)
            return reply(game.advice(entry.room, parse_address(player), max(arcade.now(), entry.time)))

    @router.post("/{id}/preview")
    async def preview(request: Request, id: Id, body: Preview, block: AfterBlock = 0) -> Response:
        """What some actions would do and cost now, or why they would be refused. Nothing is sent."""
        await indexed(request, block)
        player = parse_address(body.player)
        if not body.actions:
            raise BadInput("Give at least one action.")
        with index.lock:
            room, now = index.entry(game, id).room.copy(), arcade.now()
        held = room.ledger.held
        notes = [
            note
            for data in body.actions
            for note in game.play(room, Move(player, game.parse_action(data), now))
        ]
        return reply(
            {
                "view": game.view(room, now),
                "notes": [note._asdict() for note in notes],
                "cost": room.ledger.held - held,
            }
        )

    return router
