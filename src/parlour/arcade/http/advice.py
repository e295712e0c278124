"""The routes that apply one game's rules for a page that holds none. They change nothing: moves go to the chain."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from parlour.arcade.documents import Documents
from parlour.arcade.doorkeeper import BANNED
from parlour.arcade.http.openapi import router_for
from parlour.arcade.http.parameters import AfterBlock, Id, Indexed
from parlour.arcade.index.index import Index
from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.purses import objection_to_a_seat
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.of_a_game import replies_of
from parlour.arcade.replies.rooms import Draft, PlannedCall, SealedMoves
from parlour.arcade.streams.channel import SPECTATOR
from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import as_json, describe, dump, parse_address
from parlour.core.game.game import Game
from parlour.core.game.plan import plan, plan_opening, settings_for, with_the_house
from parlour.core.moves import Action, Call, Move, Opening, Trait
from parlour.core.names import player_called
from parlour.core.room import RoomId
from parlour.core.seals import Seal
from parlour.core.types import Address, Chips, Json


class Preview(BaseModel):
    player: str
    actions: list[Json] = Field(max_length=4, description='As in a scenario: `{"do": "settle"}`.')


class Wanted(BaseModel):
    player: str
    action: Json = Field(description='As in a scenario: `{"do": "settle"}`. A player may be given by name.')


class Wishes(BaseModel):
    creator: str
    wishes: Json = {}
    settings: Json = {}
    joins: bool = Field(False, description="Whether the creator means to take a seat.")
    bots: bool = Field(False, description="Whether the house bots are to take the other seats.")


def routes(
    game: Game[Any],
    *,
    index: Index,
    indexed: Indexed,
    records: RecordStore,
    documents: Documents,
    newest_edition: int,
    house_settings: Json,
) -> APIRouter:
    router = router_for(f"/api/{game.name}", game.title)
    replies = replies_of(game)
    resolve = partial(player_called, names=records.names.copy)

    async def room_after(block: int, id: int) -> Snapshot:
        await indexed(block)
        return index.snapshot(RoomId(game.name, id))

    def read_action(snapshot: Snapshot, data: Json) -> Action:
        """An action from JSON. A sealed move is planned as `{"do": "seal"}`, with nothing of what it holds."""
        sealed = snapshot.room.seals
        if sealed and data == {"do": Seal.verb()}:
            return Seal()
        action = game.parse_action(data, resolve, snapshot.time)
        if sealed and isinstance(action, sealed.kind):
            raise BadInput('A sealed move must not be shown to the arcade. Ask about {"do": "seal"}.')
        return action

    def cost_of_a_seat(room: Any, player: Address) -> Chips:
        joins = [kind() for kind in game.rules.actions if Trait.JOINS in kind.traits]
        return sum(
            plan(game, room, Move(player, join, index.now()), newest_edition).cost for join in joins[:1]
        )

    def cost_of_the_creators_seat(room: Any) -> Chips:
        try:
            return cost_of_a_seat(room, room.creator)
        except Refusal as refusal:
            raise Refusal(f"You could not play in this {game.noun}. {refusal}") from None

    def require_that_bots_would_sit(room: Any) -> None:
        try:
            cost = cost_of_a_seat(room, SPECTATOR)
        except Refusal:  # The seats are for guests.
            return
        if objection := objection_to_a_seat(cost):
            raise Refusal(objection)

    @router.post("/settings", response_model=Draft)
    async def draft_settings(draft: Wishes) -> Json:
        """Fills in settings from a few wishes, says what is wrong with them, or else gives the call that opens the room."""
        wishes = draft.wishes | {"creator": draft.creator}
        settings = settings_for(game, wishes, draft.settings, newest_edition, resolve, index.now())
        settings = with_the_house(settings, house_settings)
        answer: Json = {
            "fields": describe(game.rules.settings),
            "cost": 0,
            "seat_cost": 0,
            "problem": None,
            "call": None,
        }
        try:
            room = game.rules.open(
                0, Opening(parse_address(draft.creator), settings, index.now(), newest_edition)
            )
            if room.creator in records.orders.banned:
                raise Refusal(BANNED)
            call = _planned(plan_opening(game, room, newest_edition))
            game.page.check_form(room.settings)
            seat_cost = cost_of_the_creators_seat(room) if draft.joins else 0
            if draft.bots:
                require_that_bots_would_sit(room)
        except Refusal as refusal:
            problem = {"text": str(refusal), "setting": getattr(refusal, "setting", None)}
            return documents.named(answer | {"settings": dump(settings), "problem": problem})
        answer |= {"settings": dump(room.settings), "about": game.about(room.settings)}
        return documents.named(answer | {"cost": room.ledger.opening, "seat_cost": seat_cost, "call": call})

    @router.get("/{id}/advice", response_model=replies.advice)
    async def advise(id: Id, player: str, block: AfterBlock = 0) -> Json:
        """What a player could do now."""
        snapshot = await room_after(block, id)
        return documents.named(game.advice(snapshot.room, parse_address(player), snapshot.time))

    @router.get("/{id}/seals", response_model=SealedMoves)
    async def read_seals(id: Id, player: str, block: AfterBlock = 0) -> Json:
        """A player's sealed moves of this round, which their own devices can read."""
        sealed = (await room_after(block, id)).room.seals
        envelopes = sealed.unopened.get(parse_address(player), []) if sealed else []
        return {
            "round": sealed.round if sealed else 0,
            "seals": [{"seal": as_json(each.seal), "lock": as_json(each.lock)} for each in envelopes],
        }

    @router.post("/{id}/plan", response_model=replies.plan)
    async def plan_an_action(id: Id, body: Wanted, block: AfterBlock = 0) -> Json:
        """The calls that an action takes, what it would do and what it costs, or why it would be refused."""
        snapshot = await room_after(block, id)
        snapshot.require_playable()
        game.contract.from_records(snapshot.room, partial(records.find, str(snapshot.room_id)))
        action = read_action(snapshot, body.action)
        move = Move(parse_address(body.player), action, snapshot.time)
        is_new_here = move.player not in snapshot.players
        if move.player in records.orders.banned and (is_new_here or Trait.BARRED_BY_A_BAN in action.traits):
            raise Refusal(BANNED)
        game.page.assume_secrets(snapshot.room, move.player)
        planned = plan(game, snapshot.room, move, snapshot.edition.number)
        return documents.named(
            {
                "lead_up": [_planned(step.call) for step in planned.lead_up],
                "calls": [_planned(call) for call in planned.calls],
                "notes": [note._asdict() for note in planned.notes],
                "cost": planned.cost,
                "view": game.view(planned.after, snapshot.time),
            }
        )

    @router.post("/{id}/preview", response_model=replies.preview)
    async def preview(id: Id, body: Preview, block: AfterBlock = 0) -> Json:
        """What exactly these actions would do and cost now, or why they would be refused."""
        player = parse_address(body.player)
        if not body.actions:
            raise BadInput("Give at least one action.")
        snapshot = await room_after(block, id)
        snapshot.require_playable()
        room, now = snapshot.room, snapshot.time
        held = room.ledger.held
        notes = [
            note._asdict()
            for data in body.actions
            for note in game.rules.play(room, Move(player, read_action(snapshot, data), now))
        ]
        return documents.named(
            {"view": game.view(room, now), "notes": notes, "cost": room.ledger.held - held}
        )

    return router


def _planned(call: Call) -> PlannedCall:
    return {"contract": call.contract, "name": call.function, "args": _exact(call.args)}


def _exact(value: Any) -> Any:
    """The value with each large number as text, since JavaScript would round it."""
    if isinstance(value, dict):
        return {name: _exact(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(item) for item in value]
    if isinstance(value, int) and abs(value) >= 2**53:
        return str(value)
    return value
