"""The routes put together."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from parlour.admission.guard import Guard
from parlour.admission.problems import Problem, problem
from parlour.arcade.arcade import Arcade
from parlour.arcade.http import advice, desk, events, general, moves, page, players, records, rooms
from parlour.arcade.streams.streams import Streams
from parlour.core.errors import BadInput, NoSuchRoom, ParlourError, Refusal

_STATUSES = ((BadInput, 400), (NoSuchRoom, 404), (Refusal, 409), (ParlourError, 503))


def build(
    arcade: Arcade, public_url: str | None, closing: Callable[[], bool], origins: Sequence[str] = ()
) -> FastAPI:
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
    app.add_middleware(Guard, codes=arcade.records.orders, closing=closing)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    for kind in (ParlourError, HTTPException, RequestValidationError, ClientDisconnect, UnicodeEncodeError):
        app.add_exception_handler(kind, _explain)
    app.add_route("/rpc", partial(general.answer_rpc, arcade), ["POST"])  # Every move takes this shorter way.
    app.include_router(general.routes(arcade, public_url))
    for module in (records, players, desk, moves):
        app.include_router(module.routes(arcade))
    app.include_router(events.routes(arcade, streams))
    for game in arcade.games.values():
        app.include_router(rooms.routes(arcade, streams, game))
        app.include_router(advice.routes(arcade, game))
    app.include_router(page.routes(arcade))
    return app


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, str(error.detail)
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, message = 400, f"{first['loc'][-1]}: {first['msg']}."
    elif isinstance(error, ParlourError):
        status, message = next(code for kind, code in _STATUSES if isinstance(error, kind)), str(error)
    else:
        status, message = 400, "The request was cut short, or holds text that is not Unicode."
    return problem(status, message, error.headers if isinstance(error, HTTPException) else None)
