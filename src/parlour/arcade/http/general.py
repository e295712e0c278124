"""The routes that belong to no game."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Request, Response
from pydantic import BaseModel, Field

from parlour.arcade.arcade import Arcade
from parlour.arcade.http import documents
from parlour.arcade.http.guards import client_of
from parlour.chain.abi import artifact
from parlour.core.errors import Refusal
from parlour.core.fields import parse_address
from parlour.core.moves import from_args
from parlour.core.records import Record
from parlour.core.types import Json, words
from parlour.meter import Meter


class SignedRecord(BaseModel):
    topic: str = Field(max_length=64)
    kind: str = Field(max_length=32)
    player: str
    serial: int = Field(ge=0, lt=2**53)
    body: str = Field(max_length=250_000)
    signature: str = Field(max_length=132)


def routes(arcade: Arcade, public_url: str | None, invite: str | None) -> APIRouter:
    router = APIRouter(tags=["Arcade"])
    stored_by_address = Meter(per_second=20_000, burst=2_000_000)

    @router.get("/api/health")
    async def health() -> Json:
        """`clock` is the chain's time, which stops while the arcade is down."""
        clock = arcade.chain.clock()
        return {
            "ok": True,
            "clock": int(clock),
            "block": arcade.index.block,
            "deployment": arcade.deployment.id,
        }

    @router.get("/api/arcade")
    async def about() -> Json:
        """What a client needs to know before it plays."""
        return {
            "id": arcade.deployment.id,
            "deployment": replace(arcade.deployment, drand={}).as_json(),  # A relay's URL may hold a key.
            "games": list(arcade.games),
            "bots": arcade.bots,
            "house_settings": arcade.house_settings,
            "public_url": public_url,
            "invite": invite,
            "refusals": Refusal.sentences(),
            "clock": arcade.chain.clock(),
        }

    @router.get("/api/contracts/{name}")
    async def contract(name: Annotated[str, Path(pattern="^[A-Z][A-Za-z]{0,31}$")]) -> Json:
        """A contract's ABI and creation code."""
        try:
            found = artifact(name)
        except FileNotFoundError:
            raise HTTPException(404, f"There is no contract called {name}.") from None
        return {"abi": found.abi, "bytecode": "0x" + found.bytecode.hex()}

    @router.get("/api/beacon/{round}")
    def beacon(round: Annotated[int, Path(ge=1, lt=2**63)]) -> Json:
        """A round's signature, which is `null` until it is out."""
        signature = arcade.chain.signature(round, wanted=False)
        return {"round": round, "signature": words(*signature).hex() if signature else None}

    @router.get("/api/records")
    def find_records(topic: str, kind: str, player: str | None = None) -> list[Record]:
        """Signed records, oldest first. Names have the topic `arcade`, and a room's is `pots/1`."""
        return arcade.records.find_public(topic, kind, parse_address(player) if player else None)

    @router.post("/api/records")
    def add_record(request: Request, signed: SignedRecord) -> Json:
        client = client_of(request)
        if not stored_by_address.allows(client):
            raise HTTPException(429, "Too much has been stored from this address. Wait a moment.")
        stored_by_address.charge(client, 2000 + len(signed.body))
        arcade.records.add(from_args(Record, dict(signed), player=parse_address(signed.player)))
        return {"ok": True}

    @router.post("/rpc", response_model=None)
    async def rpc(request: Request) -> Any:
        """Ethereum's JSON-RPC, as far as a player needs it."""
        answer = await arcade.chain.answer(await request.body(), client_of(request))
        return Response(documents.encode(answer), media_type="application/json")

    return router
