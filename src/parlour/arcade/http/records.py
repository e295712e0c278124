"""The routes of signed records, and of the other things that a player does off the chain."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from parlour.admission import limits
from parlour.admission.guard import client_of
from parlour.admission.invitations import has_the_present_code, with_cookie
from parlour.admission.meter import Meter
from parlour.arcade.arcade import Arcade
from parlour.core.errors import BadInput
from parlour.core.fields import parse_address
from parlour.core.moves import from_args
from parlour.core.names import folded
from parlour.core.records import ARCADE, Record
from parlour.core.types import Json

NAMES_OFFERED = 20


class SignedRecord(BaseModel):
    topic: str = Field(max_length=64)
    kind: str = Field(max_length=32)
    player: str
    serial: int = Field(ge=0, lt=2**53)
    body: str = Field(max_length=250_000)
    signature: str = Field(max_length=20_000)

    def record(self) -> Record:
        return from_args(Record, dict(self), player=parse_address(self.player))


class Proof(BaseModel):
    player: str
    proof: str = Field(pattern="^[0-9a-f]{64}$")


class Looking(BaseModel):
    player: str
    token: str = Field(max_length=66)
    is_looking: bool


def routes(arcade: Arcade) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Records"])
    records, orders = arcade.records, arcade.records.orders
    stored_by_address = Meter(limits.STORED_BYTES_BY_ADDRESS)

    @router.get("/records")
    def find_records(topic: str, kind: str, player: str | None = None) -> list[Record]:
        """Signed records, oldest first. Names have the topic `arcade`, and a room's is `pots/1`."""
        return records.find_public(topic, kind, parse_address(player) if player else None)

    @router.post("/records")
    def add_record(request: Request, signed: SignedRecord) -> Json:
        client, record = client_of(request), signed.record()
        if not stored_by_address.allows(client):
            raise HTTPException(429, "Too much has been stored from this address. Wait a moment.")
        stored_by_address.charge(client, 2000 + len(signed.body))
        arcade.doorkeeper.require_invited(record.player, has_the_present_code(request, orders))
        records.add(record)
        return {"ok": True}

    @router.get("/names")
    async def names(
        of: Annotated[str, Query(max_length=4300, description="Addresses, with commas.")] = "",
        like: Annotated[str, Query(max_length=64, description="Part of a name.")] = "",
    ) -> Json:
        """The names of those players or, with `like`, the first twenty that hold it. An exact match is first."""
        known, wanted = records.names, folded(like)
        if of:
            return {
                "names": {
                    player: known[player] for player in map(parse_address, of.split(",")) if player in known
                }
            }
        found = [(player, name) for player, name in list(known.items()) if wanted in folded(name)]
        found.sort(key=lambda each: (folded(each[1]) != wanted, folded(each[1])))
        return {"names": dict(found[:NAMES_OFFERED])}

    @router.post("/visits")
    def visit(signed: SignedRecord) -> Response:
        """A record of the kind `visit` shows who is here. A member gets the present invite code, and their own settings."""
        record = signed.record()
        if (record.topic, record.kind) != (ARCADE, "visit"):
            raise BadInput("Sign a record with the topic `arcade` and the kind `visit`.")
        records.require_signed(record)
        is_member = arcade.doorkeeper.is_member(record.player)
        invite = orders.invite if is_member and record.player not in orders.banned else ""
        if is_member:
            records.visits.note([record.player])
        mention = arcade.mentions.users.get(record.player, "") if arcade.mentions else ""
        response = JSONResponse(
            {
                "invite": invite,
                "has_passphrase": arcade.passphrases.has_one(record.player),
                "mention": mention,
            }
        )
        return with_cookie(response, invite) if invite else response

    @router.post("/sign-in")
    def sign_in(request: Request, body: Proof) -> Json:
        """A player's sealed key, for whoever proves that they know its passphrase."""
        return {
            "sealed": arcade.passphrases.sealed_key(
                parse_address(body.player), bytes.fromhex(body.proof), client_of(request)
            )
        }

    @router.get("/push")
    def push_key() -> Json:
        """The key that a browser subscribes with. The subscription comes back as a record of the kind `push`."""
        return {"key": arcade.push.public_key}

    @router.post("/looking")
    def looking(body: Looking) -> Json:
        """Holds back a player's notices for half a minute, or lets them come again."""
        return {
            "is_subscribed": arcade.push.note_looking(parse_address(body.player), body.token, body.is_looking)
        }

    return router
