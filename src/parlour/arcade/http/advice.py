"""The routes that apply one game's rules for a page that holds none. They change nothing: moves go to the chain."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from parlour.admission.turns import Turns
from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.doorkeeper import BANNED
from parlour.arcade.http.general import indexed
from parlour.arcade.http.rooms import AfterBlock, Id
from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import describe, dump, load, parse_address
from parlour.core.game.game import Game
from parlour.core.game.plan import plan, plan_opening, suggestions
from parlour.core.moves import Move, Opening, Trait
from parlour.core.room import RoomId
from parlour.core.types import Chips, Json


class Preview(BaseModel):
    player: str
    actions: list[Json] = Field(max_length=4, description='As in a scenario: `{"do": "settle"}`.')


class Wanted(BaseModel):
    player: str
    action: Json = Field(description='As in a scenario: `{"do": "settle"}`. A player may be given by name.')


class Draft(BaseModel):
    creator: str
    wishes: Json = {}
    settings: Json = {}
    joins: bool = Field(False, description="Whether the creator means to take a seat.")


def routes(arcade: Arcade, game: Game[Any], previews: Turns) -> APIRouter:
    router = APIRouter(prefix=f"/api/{game.name}", tags=[game.title])
    newest_edition = arcade.deployment.newest_edition(game.name).number

    async def take_a_turn(request: Request, id: Id, block: AfterBlock = 0) -> AsyncIterator[None]:
        await indexed(arcade, request, block)
        async with previews.of(f"{game.name}/{id}", request.state.share):
            yield

    in_turn = [Depends(take_a_turn, scope="function")]

    def cost_of_a_seat(room: Any) -> Chips:
        joins = [kind() for kind in game.rules.actions if Trait.JOINS in kind.traits]
        try:
            return sum(
                plan(game, room, Move(room.creator, join, arcade.now()), newest_edition).cost
                for join in joins[:1]
            )
        except Refusal as refusal:
            raise Refusal(f"You could not play in this {game.noun}. {refusal}") from None

    @router.post("/settings")
    async def draft_settings(draft: Draft) -> Response:
        """Fills in settings from a few wishes, says what is wrong with them, or else gives the call that opens the room."""
        wishes = draft.wishes | {"creator": draft.creator}
        suggested = arcade.house_settings[game.name] | suggestions(game, wishes, newest_edition)
        settings: Any = load(game.rules.settings, suggested | draft.settings, arcade.connection.resolve)
        answer: Json = {"fields": describe(game.rules.settings), "settings": dump(settings)}
        try:
            room = game.rules.open(0, Opening(parse_address(draft.creator), settings, arcade.now()))
            if room.creator in arcade.records.orders.banned:
                raise Refusal(BANNED)
            call = documents.call(plan_opening(game, room, newest_edition))
            game.page.check_form(room.settings)
            seat_cost = cost_of_a_seat(room) if draft.joins else 0
        except Refusal as refusal:
            problem = {"text": str(refusal), "setting": getattr(refusal, "setting", None)}
            return documents.reply(
                arcade, answer | {"cost": 0, "seat_cost": 0, "problem": problem, "call": None}
            )
        opened = {"settings": dump(room.settings), "cost": room.ledger.opening, "problem": None, "call": call}
        return documents.reply(
            arcade, answer | opened | {"seat_cost": seat_cost, "about": game.about(room.settings)}
        )

    @router.get("/{id}/advice", dependencies=in_turn)
    async def advise(id: Id, player: str) -> Response:
        """What a player could do now."""
        snapshot = arcade.index.snapshot(RoomId(game.name, id))
        return documents.reply(arcade, game.advice(snapshot.room, parse_address(player), snapshot.time))

    @router.post("/{id}/plan", dependencies=in_turn)
    async def plan_an_action(id: Id, body: Wanted) -> Response:
        """The calls that an action takes, what it would do and what it costs, or why it would be refused."""
        snapshot = arcade.index.snapshot(RoomId(game.name, id))
        snapshot.require_playable()
        game.contract.from_records(snapshot.room, partial(arcade.records.find, str(snapshot.room_id)))
        action = game.parse_action(body.action, arcade.connection.resolve)
        move = Move(parse_address(body.player), action, snapshot.time)
        game.page.assume_secrets(snapshot.room, move.player)
        planned = plan(game, snapshot.room, move, snapshot.edition.number)
        view = game.view(planned.after, snapshot.time)
        return documents.reply(arcade, documents.plan(planned) | {"view": view})

    @router.post("/{id}/preview", dependencies=in_turn)
    async def preview(id: Id, body: Preview) -> Response:
        """What exactly these actions would do and cost now, or why they would be refused."""
        player = parse_address(body.player)
        if not body.actions:
            raise BadInput("Give at least one action.")
        snapshot = arcade.index.snapshot(RoomId(game.name, id))
        snapshot.require_playable()
        room, now = snapshot.room, snapshot.time
        held = room.ledger.held
        notes = [
            note._asdict()
            for data in body.actions
            for note in game.rules.play(room, Move(player, game.parse_action(data), now))
        ]
        previewed = {"view": game.view(room, now), "notes": notes, "cost": room.ledger.held - held}
        return documents.reply(arcade, previewed)

    return router
