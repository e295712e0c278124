"""Limits that hold for every request."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable

from fastapi import HTTPException, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour import typed_files
from parlour.admission import limits
from parlour.admission.meter import Lanes, Meter
from parlour.admission.problems import problem

LARGEST_BODY = 256 * 1024
MOST_WAITING = 1000
ALONE_AFTER = 60.0
"""Seconds without a request from any other address, after which an address has the arcade to itself."""


def client_of(request: Request) -> str:
    client = request.scope.get("client")
    return str(client[0]) if client else ""


class Guard:
    """Applies the limits. An address that is over its allowance waits in a line of its own, so a flood delays only itself."""

    def __init__(self, app: ASGIApp, closing: Callable[[], bool]) -> None:
        self._app = app
        self._closing = closing
        self._requests_by_address = Meter(limits.REQUESTS_BY_ADDRESS)
        self._work_by_address = Meter(limits.WORK_BY_ADDRESS)
        self._lines = Lanes(each=1)
        self._waiting: Counter[str] = Counter()
        self._last_client = ""
        self._shared_until = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        client = client_of(request)
        if self._waiting[client] >= MOST_WAITING or not self._requests_by_address.take(client):
            return await problem(429, "Too many requests. Slow down.", {"Retry-After": "1"})(
                scope, receive, send
            )
        if int(request.headers.get("content-length", 0)) > _largest_body(scope):
            return await problem(413, _too_large(scope))(scope, receive, send)
        if self._last_client not in ("", client):
            self._shared_until = time.monotonic() + ALONE_AFTER
        self._last_client = client
        is_metered = time.monotonic() < self._shared_until and scope["path"].startswith(
            ("/api/", "/rpc", "/openapi")
        )
        if is_metered:
            await self._wait_in_line(client)
        size = 0

        async def receive_and_count() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > _largest_body(scope):  # A chunked body states no length.
                raise HTTPException(413, _too_large(scope))
            self._charge_for_bytes(client, message, is_metered)
            return message

        async def send_and_count(message: Message) -> None:
            self._charge_for_bytes(client, message, is_metered)
            await send(message)

        return await self._app(scope, receive_and_count, send_and_count)

    async def _wait_in_line(self, client: str) -> None:
        self._waiting[client] += 1
        try:
            async with self._lines.of(client):
                await asyncio.sleep(0)  # Every other address's next request gets in first.
                while (wait := self._work_by_address.seconds_to_wait(client)) and not self._closing():
                    await asyncio.sleep(min(wait, 0.25))
                self._work_by_address.charge(client)
        finally:
            self._waiting[client] -= 1
            if not self._waiting[client]:
                del self._waiting[client]

    def _charge_for_bytes(self, client: str, message: Message, is_metered: bool) -> None:
        if is_metered and (body := message.get("body")):
            self._work_by_address.charge(client, len(body) / limits.BYTES_LIKE_A_REQUEST)


def _largest_body(scope: Scope) -> int:
    return typed_files.LARGEST if scope["path"] == "/api/text" else LARGEST_BODY


def _too_large(scope: Scope) -> str:
    return f"That request is at most {_largest_body(scope) // 1024:,} kB."
