"""Limits that hold for every request."""

import hmac
from collections.abc import Callable
from contextlib import ExitStack

from fastapi import HTTPException, Request
from fastapi.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.arcade.http.problems import problem
from parlour.arcade.http.shares import Share, Shares
from parlour.core.types import INVITE_COOKIE
from parlour.meter import Meter

NOT_INVITED = "This arcade is by invitation. Ask its host for the link, which ends in ?invite= and a code."
LARGEST_BODY = 256 * 1024
TOO_LARGE = f"A request is at most {LARGEST_BODY // 1024} kB."
MOST_WAITING = 1000
RPC_SECONDS_PER_BYTE = 5e-6
"""A call mostly waits for the chain, so it is charged by its size: about 2 ms for a move."""


def client_of(request: Request) -> str:
    return request.client.host if request.client else ""


class Guard:
    def __init__(self, app: ASGIApp, invite: str | None, closing: Callable[[], bool]) -> None:
        self._invite = invite
        self._app = app
        self._requests_by_address = Meter(per_second=1000, burst=5000)
        self._shares = Shares(closing)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        share = request.state.share = self._shares.of(client_of(request))
        if share.waiting >= MOST_WAITING or not self._requests_by_address.take(client_of(request)):
            refusal = problem(429, "Too many requests. Slow down.", {"Retry-After": "1"})
            return await refusal(scope, receive, send)
        if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
            return await problem(413, TOO_LARGE)(scope, receive, send)
        if (
            self._invite
            and scope["path"] != "/api/health"
            and not self._is_invite(request.cookies.get(INVITE_COOKIE))
        ):
            return await self._at_the_door(request)(scope, receive, send)
        if not await self._shares.turn(share):
            return await problem(503, "The arcade is stopping.")(scope, receive, send)
        return await self._serve(share, scope, receive, send)

    async def _serve(self, share: Share, scope: Scope, receive: Receive, send: Send) -> None:
        size, is_rpc, in_hand = 0, scope["path"] == "/rpc", ExitStack()

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += (read := len(message.get("body", b"")))
            share.charge(is_rpc * RPC_SECONDS_PER_BYTE * read)
            if size > LARGEST_BODY:  # A chunked body states no length.
                raise HTTPException(413, TOO_LARGE)
            return message

        async def answered(message: Message) -> None:
            if message["type"] == "http.response.start":  # A stream is free once it has begun.
                in_hand.close()
            await send(message)

        with in_hand:
            if not is_rpc:
                share.begin()
                in_hand.callback(share.end)
            await self._app(scope, counted, answered)

    def _is_invite(self, code: str | None) -> bool:
        return hmac.compare_digest((code or "").encode(errors="replace"), (self._invite or "").encode())

    def _at_the_door(self, request: Request) -> Response:
        """A link with the code leaves it in a cookie, and loads itself again."""
        if request.scope["path"].startswith(("/api/", "/rpc")):
            return problem(403, NOT_INVITED)
        if not self._is_invite(request.query_params.get("invite")):
            return HTMLResponse(
                f"<!doctype html><meta name=viewport content='width=device-width'><p>{NOT_INVITED}", 403
            )
        response = Response(status_code=307, headers={"Location": f"?{request.url.query}"})
        response.set_cookie(
            INVITE_COOKIE, str(self._invite), max_age=365 * 86400, httponly=True, samesite="lax"
        )
        return response
