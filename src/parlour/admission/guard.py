"""Limits that hold for every request."""

from collections.abc import Callable
from contextlib import ExitStack

from fastapi import HTTPException, Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour import typed_files
from parlour.admission import limits
from parlour.admission.meter import Meter
from parlour.admission.problems import problem
from parlour.admission.shares import Share, Shares

LARGEST_BODY = 256 * 1024
MOST_WAITING = 1000
RPC_SECONDS_PER_BYTE = 5e-6
"""A call mostly waits for the chain, so it is charged by its size: about 2 ms for a move."""


def client_of(request: Request) -> str:
    client = request.scope.get("client")
    return str(client[0]) if client else ""


class Guard:
    def __init__(self, app: ASGIApp, closing: Callable[[], bool]) -> None:
        self._app = app
        self._requests_by_address = Meter(limits.REQUESTS_BY_ADDRESS)
        self._shares = Shares(closing)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        client = client_of(request)
        share = request.state.share = self._shares.of(client)
        if refusal := self._refusal(request, client, share):
            return await refusal(scope, receive, send)
        if not await self._shares.turn(share):
            return await problem(503, "The arcade is stopping.")(scope, receive, send)
        return await self._serve(share, request, receive, send)

    def _refusal(self, request: Request, client: str, share: Share) -> Response | None:
        if share.waiting >= MOST_WAITING or not self._requests_by_address.take(client):
            return problem(429, "Too many requests. Slow down.", {"Retry-After": "1"})
        if int(request.headers.get("content-length", 0)) > _largest_body(request.scope):
            return problem(413, _too_large(request.scope))
        return None

    async def _serve(self, share: Share, request: Request, receive: Receive, send: Send) -> None:
        scope = request.scope
        size, is_rpc, charging = 0, scope["path"] == "/rpc", ExitStack()

        async def receive_and_count() -> Message:
            nonlocal size
            message = await receive()
            length = len(message.get("body", b""))
            size += length
            if is_rpc:
                share.charge(RPC_SECONDS_PER_BYTE * length)
            if size > _largest_body(scope):  # A chunked body states no length.
                raise HTTPException(413, _too_large(scope))
            return message

        async def send_and_stop_charging(message: Message) -> None:
            if message["type"] == "http.response.start":  # A stream is free once it has begun.
                charging.close()
            await send(message)

        with charging:
            if not is_rpc:
                share.begin()
                charging.callback(share.end)
            await self._app(scope, receive_and_count, send_and_stop_charging)


def _largest_body(scope: Scope) -> int:
    return typed_files.LARGEST if scope["path"] == "/api/text" else LARGEST_BODY


def _too_large(scope: Scope) -> str:
    return f"That request is at most {_largest_body(scope) // 1024:,} kB."
