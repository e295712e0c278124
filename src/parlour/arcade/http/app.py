"""The routes put together."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from parlour.admission.guard import Guard
from parlour.admission.problems import Problem
from parlour.admission.turns import Turns
from parlour.arcade.arcade import Arcade
from parlour.arcade.http import (
    advice,
    desk,
    events,
    failures,
    general,
    moves,
    page,
    players,
    records,
    rooms,
    rpc,
)
from parlour.arcade.http.door import Door
from parlour.arcade.streams.streams import Streams
from parlour.core.types import PASS_HEADER


def build(
    arcade: Arcade, links: list[str], closing: Callable[[], bool], origins: Sequence[str] = ()
) -> ASGIApp:
    streams = Streams(arcade, closing)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        task = asyncio.create_task(streams.run())
        yield
        task.cancel()

    app = FastAPI(
        title="Parlour",
        version=general.VERSION,
        lifespan=lifespan,
        docs_url=None,  # Those pages load scripts from another host.
        redoc_url=None,
        responses={"4XX": {"model": Problem}},
    )
    for kind in failures.FORESEEN:
        app.add_exception_handler(kind, failures.explain)
    app.add_exception_handler(Exception, failures.pass_on)
    app.add_exception_handler(405, failures.wrong_method)
    app.include_router(general.routes(arcade, links[0] if links else None))
    for module in (records, players, desk, moves):
        app.include_router(module.routes(arcade))
    app.include_router(events.routes(arcade, streams))
    replays, previews = Turns(), Turns()
    for game in arcade.games.values():
        app.include_router(rooms.routes(arcade, streams, game, replays))
        app.include_router(advice.routes(arcade, game, previews))
    app.include_router(page.routes(arcade))
    describe = app.openapi
    app.openapi = lambda: describe() | {"paths": describe()["paths"] | {"/rpc": rpc.DESCRIPTION}}  # type: ignore[method-assign]

    guarded = Guard(Door(rpc.RpcRoute(app, arcade), arcade.doorkeeper, arcade.warnings, links), closing)
    if not origins:
        return guarded
    return CORSMiddleware(
        guarded, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=[PASS_HEADER]
    )
