"""The route by which a player hands the sponsor a signed move."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field

from parlour.admission import limits
from parlour.admission.guard import client_of
from parlour.admission.meter import Lanes, Meter
from parlour.arcade.doorkeeper import Doorkeeper
from parlour.arcade.follower import Follower
from parlour.arcade.http.door import visitor_of
from parlour.arcade.http.openapi import router_for
from parlour.arcade.replies import general
from parlour.arcade.sponsor.sponsor import LONGEST_WAIT, ArcadeSponsor
from parlour.chain.signed_moves import LONGEST_DATA, LONGEST_SIGNATURE, Fate, SignedMove
from parlour.core.errors import NotAsSigned, Refusal
from parlour.core.fields import parse_address
from parlour.core.types import Json

HEX = "^0x([0-9a-fA-F]{2})*$"


class Offer(BaseModel):
    chain_id: int
    signer: str
    to: str
    room: int = Field(ge=0, lt=2**63)
    data: str = Field(pattern=HEX, max_length=2 + 2 * LONGEST_DATA)
    gas: int = Field(ge=0, lt=2**24)
    nonce: int = Field(ge=0, lt=2**32)
    deadline: int = Field(ge=0, lt=2**40)
    signature: str = Field(pattern=HEX, max_length=2 + 2 * LONGEST_SIGNATURE)
    since: int = Field(ge=0, lt=2**63, description="The latest block when the move was signed.")

    def move(self) -> SignedMove:
        return SignedMove(
            chain_id=self.chain_id,
            signer=parse_address(self.signer),
            to=parse_address(self.to),
            room=self.room,
            data=bytes.fromhex(self.data[2:]),
            gas=self.gas,
            nonce=self.nonce,
            deadline=self.deadline,
            signature=bytes.fromhex(self.signature[2:]),
        )


def routes(
    sponsor: ArcadeSponsor | None, doorkeeper: Doorkeeper, follower: Follower, chain_id: int
) -> APIRouter:
    router = router_for("/api", "Arcade")
    offers_by_address = Meter(limits.OFFERS_BY_ADDRESS)
    lanes, checkers = Lanes(each=limits.PROVIDER_CALLS_AT_ONCE), ThreadPoolExecutor(64)

    @router.post("/moves", response_model=general.Fate)
    async def offer(request: Request, body: Offer) -> Json:
        """Asks the sponsor to send a signed move. While its `state` is `waiting`, post it again."""
        move, client = body.move(), client_of(request)
        if sponsor is None:
            raise Refusal("This arcade has no sponsor. Look at the game, and then send the move yourself.")
        if move.chain_id != chain_id:
            return Fate("refused", code=NotAsSigned.code).as_json()
        if not offers_by_address.take(client):
            raise HTTPException(429, "Too many moves from this address. Wait a moment.")
        doorkeeper.check_call(move.signer, move.to, move.data, visitor_of(request))
        follower.hurry()
        async with lanes.of(client):
            fate = await asyncio.wrap_future(checkers.submit(sponsor.take, move, body.since))
        await asyncio.wait([asyncio.wrap_future(fate)], timeout=LONGEST_WAIT)
        return (fate.result() if fate.done() else Fate("waiting")).as_json()

    return router
