"""The routes that belong to no room and no player."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Request

from parlour import typed_files
from parlour.arcade.about import Description
from parlour.arcade.http.door import visitor_of
from parlour.arcade.http.openapi import router_for
from parlour.arcade.records.orders import Orders
from parlour.arcade.replies.general import About, Artifact, BeaconRound, Health, Notice, Text
from parlour.chain.abi import NoArtifact, artifact
from parlour.chain.interface import Chain
from parlour.core.game.game import Game
from parlour.core.types import Json, words

ContractName = Annotated[str, Path(pattern="^[A-Z][A-Za-z0-9]{0,31}$")]
REFUSED = {"type": "error", "name": "Refused", "inputs": [{"name": "code", "type": "uint256"}]}
"""Vyper cannot declare an error, and a library needs this to decode one."""


def routes(description: Description, orders: Orders, chain: Chain) -> APIRouter:
    router = router_for("/api", "Arcade")

    @router.get("/health")
    async def health() -> Health:
        """The chain's clock, and how far the arcade has read. Anyone may ask, invited or not."""
        return description.health()

    @router.get("/arcade", response_model=About)
    async def about(request: Request, catalogue: bool = True) -> Json:
        """The deployment and the games. With `catalogue=false` that is left empty, which saves most of the bytes."""
        about = description.about(with_the_invite=visitor_of(request).is_invited)
        return about if catalogue else about | {"catalogue": {}}

    @router.get("/notice")
    async def notice() -> Notice:
        """What the host has posted, or an empty text."""
        return {"notice": orders.notice}

    @router.get("/contracts/{name}")
    async def contract(name: ContractName) -> Artifact:
        """The ABI and creation code of a contract that comes with Parlour."""
        return _artifact(name, "parlour")

    @router.post("/text")
    async def text(request: Request) -> Text:
        """The text of the file in the body, as an editor or a spreadsheet saved it."""
        return {"text": await asyncio.to_thread(typed_files.text_of, await request.body(), "That file")}

    @router.get("/beacon/{round}")
    def beacon(round: Annotated[int, Path(ge=1, lt=2**63)]) -> BeaconRound:
        """A round's signature, which is `null` until it is out."""
        signature = chain.signature(round, wanted=False)
        return {"round": round, "signature": words(*signature).hex() if signature else None}

    return router


def routes_of_contracts(game: Game[Any]) -> APIRouter:
    router = router_for(f"/api/{game.name}", game.title)

    @router.get("/contracts/{name}")
    async def contract(name: ContractName) -> Artifact:
        """The ABI and creation code of one of the game's contracts. The ABI serves every edition."""
        return _artifact(name, game.contract.package)

    return router


def _artifact(name: str, package: str) -> Artifact:
    try:
        found = artifact(name, package)
    except NoArtifact:
        raise HTTPException(404, f"There is no contract called {name}.") from None
    return {"abi": [*found.abi, REFUSED], "bytecode": "0x" + found.bytecode.hex()}
