"""The routes that belong to no game."""

import asyncio
from dataclasses import asdict
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Query, Request, Response
from pydantic import BaseModel, Field

from parlour import typed_files
from parlour.admission import limits
from parlour.admission.guard import client_of
from parlour.admission.meter import Meter
from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.chain.abi import NoArtifact, artifact
from parlour.core.errors import Refusal
from parlour.core.fields import parse_address
from parlour.core.moves import from_args
from parlour.core.names import folded
from parlour.core.records import Record
from parlour.core.types import Json, words

VERSION = version("parlour")
NAMES_OFFERED = 20
ContractName = Annotated[str, Path(pattern="^[A-Z][A-Za-z0-9]{0,31}$")]


class SignedRecord(BaseModel):
    topic: str = Field(max_length=64)
    kind: str = Field(max_length=32)
    player: str
    serial: int = Field(ge=0, lt=2**53)
    body: str = Field(max_length=250_000)
    signature: str = Field(max_length=132)


async def indexed(arcade: Arcade, request: Request, block: int = 0) -> None:
    with request.state.share.idle():
        await arcade.indexed(block)


def contract_document(name: str, package: str) -> Json:
    try:
        found = artifact(name, package)
    except NoArtifact:
        raise HTTPException(404, f"There is no contract called {name}.") from None
    return {"abi": found.abi, "bytecode": "0x" + found.bytecode.hex()}


def routes(arcade: Arcade, public_url: str | None, invite: str | None) -> APIRouter:
    router = APIRouter(tags=["Arcade"])
    stored_by_address = Meter(limits.STORED_BYTES_BY_ADDRESS)

    catalogue = {name: documents.game(game) for name, game in arcade.games.items()}

    @router.get("/api/health")
    async def health() -> Json:
        """`clock` is the chain's time, which stops while the arcade is down."""
        clock = arcade.chain.clock()
        return {
            "ok": True,
            "clock": int(clock),
            "block": arcade.index.block,
            "deployment": arcade.deployment.id,
            "version": VERSION,
            "editions": len(arcade.deployment.editions),
        }

    @router.get("/api/arcade")
    async def about() -> Json:
        """What a client needs to know before it plays."""
        return {
            "id": arcade.deployment.id,
            "deployment": documents.deployment(arcade.deployment),
            "policy": asdict(arcade.deployment.policy),
            "version": VERSION,
            "games": list(arcade.games),
            "catalogue": catalogue,
            "left_out": list(arcade.left_out),
            "bots": arcade.bots,
            "house_settings": arcade.house_settings,
            "public_url": public_url,
            "invite": invite,
            "refusals": Refusal.sentences(),
            "clock": arcade.chain.clock(),
        }

    @router.get("/api/contracts/{name}")
    async def contract(name: ContractName) -> Json:
        """The ABI and creation code of a contract that comes with Parlour."""
        return contract_document(name, "parlour")

    @router.get("/api/players/{address}")
    async def player(request: Request, address: str) -> Response:
        """The rooms that a player has had a part in: first where they are awaited or owed, and last the finished."""
        await indexed(arcade, request)
        rooms = arcade.index.rooms_of(parse_address(address))
        rooms.sort(key=lambda row: (not row["awaited"], not row["owed"], row["finished"], -row["id"]))
        return documents.reply(arcade, {"rooms": rooms})

    @router.get("/api/names")
    async def names(
        of: Annotated[str, Query(max_length=4300, description="Addresses, with commas.")] = "",
        like: Annotated[str, Query(max_length=64, description="Part of a name.")] = "",
    ) -> Json:
        """The names of those players or, with `like`, the first twenty that hold it."""
        known = arcade.records.names
        if of:
            return {
                "names": {
                    player: known[player] for player in map(parse_address, of.split(",")) if player in known
                }
            }
        found = [(player, name) for player, name in list(known.items()) if folded(like) in folded(name)]
        return {"names": dict(sorted(found, key=lambda each: folded(each[1]))[:NAMES_OFFERED])}

    @router.post("/api/text")
    async def text(request: Request) -> Json:
        """The text of the file in the body, whichever encoding an editor or a spreadsheet saved it in."""
        return {"text": await asyncio.to_thread(typed_files.text_of, await request.body(), "That file")}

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
