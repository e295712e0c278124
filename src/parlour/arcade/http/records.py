"""The routes of signed records, and of the other things that a player does off the chain."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field

from parlour.admission import limits
from parlour.admission.guard import client_of
from parlour.admission.meter import Meter
from parlour.arcade.doorkeeper import Doorkeeper
from parlour.arcade.http.door import leave_a_cookie, visitor_of
from parlour.arcade.http.openapi import router_for
from parlour.arcade.notices.push import Push
from parlour.arcade.passphrases import Passphrases
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.players import Kept, KeptRecord, PushKey, SealedKey, Subscription, Visit
from parlour.arcade.replies.rooms import Named
from parlour.core.errors import BadInput
from parlour.core.fields import parse_address
from parlour.core.moves import from_args
from parlour.core.names import BOT_SUFFIX, folded
from parlour.core.records import ARCADE, READ_MARKS, VISIT, Record
from parlour.core.types import INVITE_COOKIE, Address, Json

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


def routes(
    records: RecordStore,
    *,
    doorkeeper: Doorkeeper,
    passphrases: Passphrases,
    push: Push,
    mention_of: Callable[[Address], str],
    is_a_student: Callable[[Address], bool],
) -> APIRouter:
    router = router_for("/api", "Records")
    orders = records.orders
    stored_by_address = Meter(limits.STORED_BYTES_BY_ADDRESS)

    def charge_for_storing(request: Request, size: int) -> None:
        if not stored_by_address.allows(client_of(request)):
            raise HTTPException(429, "Too much has been stored from this address. Wait a moment.")
        stored_by_address.charge(client_of(request), size)

    @router.get("/records", response_model=list[KeptRecord])
    def find_records(request: Request, topic: str, kind: str, player: str | None = None) -> list[Json]:
        """Signed records, oldest first. Names have the topic `arcade`, and a room's is `pots/1`."""
        signer = parse_address(player) if player else None
        if kind == READ_MARKS:  # They name those who wrote in private.
            doorkeeper.require_to_be(signer, visitor_of(request), topic)
        return [vars(record) for record in records.find_public(topic, kind, signer)]

    @router.post("/records")
    def add_record(request: Request, signed: SignedRecord) -> Kept:
        """Keeps a signed record, such as a name or a message."""
        record = signed.record()
        charge_for_storing(request, 2000 + len(signed.body))
        doorkeeper.require_invited(record.player, visitor_of(request))
        records.add(record)
        return {"ok": True}

    @router.get("/names")
    async def names(
        of: Annotated[str, Query(max_length=4300, description="Addresses, with commas.")] = "",
        like: Annotated[str, Query(max_length=64, description="Part of a name.")] = "",
    ) -> Named:
        """The names of those players or, with `like`, the first twenty that hold it. An exact match is first."""
        known, wanted = records.names, folded(like)
        if of:
            return {
                "names": {
                    player: known[player] for player in map(parse_address, of.split(",")) if player in known
                }
            }
        found = [(player, name) for player, name in list(known.items()) if wanted in folded(name)]
        exact = (wanted, folded(like + BOT_SUFFIX))
        found.sort(key=lambda each: (folded(each[1]) not in exact, folded(each[1])))
        return {"names": dict(found[:NAMES_OFFERED])}

    @router.post("/visits")
    def visit(request: Request, response: Response, signed: SignedRecord) -> Visit:
        """Takes a signed record of the kind `visit`, and gives a member their pass, their name, the invite code and their settings.

        A newcomer needs the present code.
        """
        record = signed.record()
        if (record.topic, record.kind) != (ARCADE, VISIT):
            raise BadInput("Sign a record with the topic `arcade` and the kind `visit`.")
        session = records.require_signed(record)
        doorkeeper.require_invited(record.player, visitor_of(request))
        if not records.knows(record.player):
            charge_for_storing(request, 200)
            records.keep_a_first_visit(record)
        records.visits.note([record.player])
        invite = "" if session or record.player in orders.banned else orders.invite
        pass_ = doorkeeper.pass_for(record.player, session)
        leave_a_cookie(response, doorkeeper.pass_cookie, pass_)  # A page's stream can send no header.
        if invite:
            leave_a_cookie(response, INVITE_COOKIE, invite)
        mention = "" if session else mention_of(record.player)
        return {
            "pass": pass_,
            "invite": invite,
            "name": records.names.get(record.player, ""),
            "has_passphrase": passphrases.has_one(record.player),
            "mention": mention,
            "is_a_student": not session and is_a_student(record.player),
            "named_by_the_host": "" if session else records.naming.fixed_by_the_host(record.player),
        }

    @router.delete("/visits")
    def sign_out(response: Response) -> Kept:
        """Takes back the cookie that holds a browser's pass."""
        response.delete_cookie(doorkeeper.pass_cookie)
        return {"ok": True}

    @router.post("/sign-in")
    def sign_in(request: Request, body: Proof) -> SealedKey:
        """A player's sealed key, for whoever proves that they know its passphrase."""
        return {
            "sealed": passphrases.sealed_key(
                parse_address(body.player), bytes.fromhex(body.proof), client_of(request)
            )
        }

    @router.get("/push")
    def push_key() -> PushKey:
        """The key that a browser subscribes with. The subscription comes back as a record of the kind `push`."""
        return {"key": push.public_key}

    @router.post("/looking")
    def looking(body: Looking) -> Subscription:
        """Holds back a player's notices for half a minute, or lets them come again."""
        return {"is_subscribed": push.note_looking(parse_address(body.player), body.token, body.is_looking)}

    return router
