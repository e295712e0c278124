"""The routes put together, each with the parts of the arcade that it uses."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from parlour.admission.guard import Guard
from parlour.arcade.about import VERSION, Description
from parlour.arcade.arcade import Arcade
from parlour.arcade.documents import Documents
from parlour.arcade.http import (
    advice,
    classes,
    desk,
    events,
    failures,
    general,
    moves,
    openapi,
    page,
    players,
    records,
    rooms,
    rpc,
)
from parlour.arcade.http.door import Door
from parlour.arcade.missed import MissedNews
from parlour.arcade.streams.streams import Streams
from parlour.core.types import PASS_HEADER
from parlour.embedded.folder import secret_of_commands


def build(
    arcade: Arcade, links: list[str], closing: Callable[[], bool], origins: Sequence[str] = ()
) -> ASGIApp:
    documents = Documents(arcade.records, arcade.chain.clock, arcade.bots_excuse, arcade.next_on_the_schedule)
    streams = Streams(
        arcade.chain,
        arcade.index,
        arcade.records,
        documents,
        closing,
        arcade.school.lessons if arcade.school else None,
    )

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        task = asyncio.create_task(streams.run())
        yield
        task.cancel()

    app = FastAPI(
        title="Parlour",
        version=VERSION,
        lifespan=lifespan,
        docs_url=None,  # Those pages load scripts from another host.
        redoc_url=None,
    )
    for kind in failures.FORESEEN:
        app.add_exception_handler(kind, failures.explain)
    app.add_exception_handler(Exception, failures.pass_on)
    app.add_exception_handler(405, failures.wrong_method)
    for router in _routers(arcade, documents, streams, links[0] if links else None):
        app.routes.extend(router.routes)  # `include_router` would build each again, at the first request.
    describe = app.openapi
    app.openapi = cache(lambda: openapi.complete(describe()))  # type: ignore[method-assign]

    guarded = Guard(
        Door(rpc.RpcRoute(app, arcade.chain, arcade.doorkeeper), arcade.doorkeeper, arcade.warnings, links),
        closing,
    )
    if not origins:
        return guarded
    return CORSMiddleware(
        guarded, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=[PASS_HEADER]
    )


def _routers(
    arcade: Arcade, documents: Documents, streams: Streams, public_url: str | None
) -> Iterator[APIRouter]:
    doorkeeper, orders = arcade.doorkeeper, arcade.records.orders
    readers: dict[str, Any] = {"index": arcade.index, "records": arcade.records, "documents": documents}
    missed = MissedNews(arcade.index, arcade.records.messages, arcade.games)
    description = Description(
        chain=arcade.chain,
        index=arcade.index,
        orders=orders,
        games=arcade.games,
        left_out=list(arcade.left_out),
        policy=arcade.policy,
        sponsor=arcade.sponsor,
        has_bots=arcade.bots,
        house_settings=arcade.house_settings,
        copy=arcade.folder.copy,
        public_url=public_url,
        ticket_for_wallets=doorkeeper.ticket_for_wallets,
        mentions=arcade.post.mentions,
    )
    yield general.routes(description, orders, arcade.chain)
    yield records.routes(
        arcade.records,
        doorkeeper=doorkeeper,
        passphrases=arcade.passphrases,
        push=arcade.post.push,
        mention_of=arcade.mention_of,
        is_a_student=lambda player: bool(arcade.school and arcade.school.register.student_who_is(player)),
    )
    yield players.routes(
        arcade.games,
        indexed=arcade.indexed,
        league=arcade.league,
        promises=arcade.promises,
        missed=missed,
        **readers,
    )
    yield desk.routes(
        arcade.desk,
        secret=lambda: arcade.desk_secret,
        secret_of_commands=secret_of_commands(arcade.folder.path),
        health=arcade.health,
        of_classes=classes.teachers_routes(arcade.school, documents),
        **readers,
    )
    yield classes.routes(arcade.school, documents)
    yield moves.routes(arcade.sponsor, doorkeeper, arcade.follower, arcade.deployment.chain_id)
    yield events.routes(streams)
    for game in arcade.games.values():
        yield general.routes_of_contracts(game)
        yield rooms.routes(
            game,
            indexed=arcade.indexed,
            doorkeeper=doorkeeper,
            streams=streams,
            missed=missed,
            house_room=arcade.house_room(game),
            **readers,
        )
        yield advice.routes(
            game,
            indexed=arcade.indexed,
            newest_edition=arcade.deployment.newest_edition(game.name).number,
            house_settings=arcade.house_settings[game.name],
            **readers,
        )
    yield page.routes(orders, arcade.introduce)
