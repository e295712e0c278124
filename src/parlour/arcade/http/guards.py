"""Limits that hold for every request."""

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.meter import Meter

LARGEST_BODY = 256 * 1024
TOO_LARGE = f"A request is at most {LARGEST_BODY // 1024} kB."


def client_of(request: Request) -> str:
    return request.client.host if request.client else ""


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._requests_by_address = Meter(per_second=1000, burst=5000)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        if not self._requests_by_address.take(client_of(request)):
            refusal = JSONResponse({"error": "Too many requests. Slow down."}, 429, {"Retry-After": "1"})
            return await refusal(scope, receive, send)
        if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
            return await JSONResponse({"error": TOO_LARGE}, 413)(scope, receive, send)
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > LARGEST_BODY:  # A chunked body states no length.
                raise HTTPException(413, TOO_LARGE)
            return message

        return await self._app(scope, counted, send)
