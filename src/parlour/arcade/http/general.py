"""The routes that belong to no game."""

import asyncio
from dataclasses import asdict
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Request

from parlour import typed_files
from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.http.door import visitor_of
from parlour.arcade.notices import notices
from parlour.arcade.sponsor.sponsor import ArcadeSponsor
from parlour.chain import forwarder
from parlour.chain.abi import NoArtifact, artifact
from parlour.core.errors import Refusal
from parlour.core.types import Json, words

VERSION = version("parlour")
ContractName = Annotated[str, Path(pattern="^[A-Z][A-Za-z0-9]{0,31}$")]
REFUSED = {"type": "error", "name": "Refused", "inputs": [{"name": "code", "type": "uint256"}]}
"""Vyper cannot declare an error, and a library needs this to decode one."""


async def indexed(arcade: Arcade, request: Request, block: int = 0) -> None:
    with request.state.share.idle():
        await arcade.indexed(block)


def contract_document(name: str, package: str) -> Json:
    try:
        found = artifact(name, package)
    except NoArtifact:
        raise HTTPException(404, f"There is no contract called {name}.") from None
    return {"abi": [*found.abi, REFUSED], "bytecode": "0x" + found.bytecode.hex()}


def _terms_of(sponsor: ArcadeSponsor) -> Json:
    """A node that lags could hide a player's last move, so they read from `block` on."""
    return {
        "forwarder": forwarder.ADDRESS,
        "contracts": sorted(sponsor.contracts),
        "block": sponsor.batches.last_block,
    }


def routes(arcade: Arcade, public_url: str | None) -> APIRouter:
    router = APIRouter(tags=["Arcade"])

    orders = arcade.records.orders
    catalogue = {name: documents.game(game) for name, game in arcade.games.items()}

    @router.get("/api/health")
    async def health() -> Json:
        """`clock` is the chain's time, which stops while the arcade is down. `copy` changes when a backup is restored."""
        clock = arcade.chain.clock()
        return {
            "ok": True,
            "clock": int(clock),
            "block": arcade.index.block,
            "head": arcade.index.head,
            "trouble": arcade.chain.trouble,
            "deployment": arcade.deployment.id,
            "version": VERSION,
            "editions": len(arcade.deployment.editions),
            "is_sponsored": arcade.sponsor is not None,
            "copy": arcade.folder.copy,
        }

    @router.get("/api/arcade")
    async def about(request: Request) -> Json:
        """What a client needs to know before it plays."""
        return {
            "id": arcade.deployment.id,
            "deployment": documents.deployment(arcade.deployment),
            "policy": asdict(arcade.policy),
            "copy": arcade.folder.copy,
            "sponsor": arcade.sponsor and _terms_of(arcade.sponsor),
            "version": VERSION,
            "games": list(arcade.games),
            "catalogue": catalogue,
            "left_out": list(arcade.left_out),
            "bots": arcade.bots,
            "house_settings": arcade.house_settings,
            "public_url": public_url,
            "invite": orders.invite if orders.invite and visitor_of(request).is_invited else None,
            "rpc_for_wallets": f"/rpc?wallet={arcade.doorkeeper.ticket_for_wallets}"
            if orders.invite
            else "/rpc",
            "keeper": arcade.keeper_address,
            "notice": orders.notice,
            "notices": notices.labels(arcade.games),
            "mentions": arcade.mentions and arcade.mentions.service,
            "refusals": Refusal.sentences(),
            "clock": arcade.chain.clock(),
        }

    @router.get("/api/notice")
    async def notice() -> Json:
        """What the host has posted, or an empty text."""
        return {"notice": orders.notice}

    @router.get("/api/contracts/{name}")
    async def contract(name: ContractName) -> Json:
        """The ABI and creation code of a contract that comes with Parlour."""
        return contract_document(name, "parlour")

    @router.post("/api/text")
    async def text(request: Request) -> Json:
        """The text of the file in the body, whichever encoding an editor or a spreadsheet saved it in."""
        return {"text": await asyncio.to_thread(typed_files.text_of, await request.body(), "That file")}

    @router.get("/api/beacon/{round}")
    def beacon(round: Annotated[int, Path(ge=1, lt=2**63)]) -> Json:
        """A round's signature, which is `null` until it is out."""
        signature = arcade.chain.signature(round, wanted=False)
        return {"round": round, "signature": words(*signature).hex() if signature else None}

    return router
