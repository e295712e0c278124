"""Limits that hold before there is a request. Left to itself, uvicorn keeps all that a client sends.

A `Connection` stands between the socket and uvicorn, and passes bytes on through asyncio's `Protocol`.
It learns where a request ends from a parser of its own, and where a response ends from `TrackResponses`.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from typing import Any, ClassVar

import httptools
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn import Config
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from parlour.admission.problems import problem

MOST_CONNECTIONS_PER_ADDRESS = 2500
LARGEST_HEAD = 64 * 1024
SECONDS_TO_ARRIVE = 60
_SLICE = 8 * 1024


class Connection(asyncio.Protocol):
    """Takes one request at a time, with a head of bounded size, in bounded time."""

    _open_by_address: ClassVar[Counter[str]] = Counter()
    """One count for the whole process, as its file descriptors are."""

    def __init__(self, config: Config, app_state: dict[str, Any], **more: Any) -> None:
        state = app_state | {"connection": self}  # Each request's scope gets a copy of this.
        self._http = AutoHTTPProtocol(config=config, app_state=state, **more)  # type: ignore[call-arg]
        self._proxies = config.forwarded_allow_ips
        self._parser = httptools.HttpRequestParser(self)
        self.address = ""
        self._head_size = 0
        self._arrival_timer: asyncio.TimerHandle | None = None
        self.is_answering = False
        self.is_pipelined = False
        """The client has begun a request before the last was answered."""
        self.is_backed_up = False
        """The client is not reading, so a write would have to wait."""
        self.send: Send
        """Of the response that is being given, with no middleware in the way."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._http.connection_made(transport)
        peer = transport.get_extra_info("peername")
        self.address = peer[0] if peer else ""
        self._open_by_address[self.address] += 1
        self._start_arrival_timer()
        if (
            self._open_by_address[self.address] > MOST_CONNECTIONS_PER_ADDRESS
            and not self.is_a_trusted_proxy()
        ):
            self._refuse(HTTPStatus.TOO_MANY_REQUESTS, "Your address has too many connections open.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)
        self._stop_arrival_timer()
        self._open_by_address[self.address] -= 1
        if not self._open_by_address[self.address]:
            del self._open_by_address[self.address]

    def data_received(self, data: bytes) -> None:
        self._start_arrival_timer()
        for start in range(0, len(data), _SLICE):
            if self._transport.is_closing():
                return
            piece = data[start : start + _SLICE]
            self._head_size += len(piece)
            if not self.is_pipelined:
                # uvicorn answers those.
                with suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):
                    self._parser.feed_data(piece)
                self._http.data_received(piece)
            if self._head_size > LARGEST_HEAD:
                self._refuse(
                    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
                    f"A request's address and headers are at most {LARGEST_HEAD // 1024} kB.",
                )

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self.is_backed_up = True
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
        self.is_backed_up = False

    async def send_more(self, body: bytes) -> None:
        await self.send({"type": "http.response.body", "body": body, "more_body": True})

    # The parser calls these four.

    def on_message_begin(self) -> None:
        if self.is_answering:
            self.is_pipelined = True

    def on_headers_complete(self) -> None:
        self.is_answering = True

    def on_body(self, body: bytes) -> None:
        self._head_size -= len(body)

    def on_message_complete(self) -> None:
        if not self.is_pipelined:
            self._head_size = 0
            self._stop_arrival_timer()

    def close(self) -> None:
        self._transport.close()

    def _start_arrival_timer(self) -> None:
        if self._arrival_timer is None:
            self._arrival_timer = asyncio.get_running_loop().call_later(
                SECONDS_TO_ARRIVE, self._transport.abort
            )

    def _stop_arrival_timer(self) -> None:
        if self._arrival_timer:
            self._arrival_timer.cancel()
            self._arrival_timer = None

    def is_a_trusted_proxy(self) -> bool:
        if not self.address:
            return False
        return any(ip_address(self.address) in ip_network(proxy) for proxy in self._proxies)

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        if not self._transport.is_closing() and not self.is_answering:
            body = problem(status, reason).body
            self._transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n".encode()
                + body
            )
        self.close()


class TrackResponses:
    """Tells each `Connection` when its request has been answered.

    A pipelined connection is closed after that answer. HTTP has the client send the other requests again.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        connection: Connection = scope["state"]["connection"]
        connection.send = send

        async def send_and_track(message: Message) -> None:
            if message["type"] == "http.response.start" and connection.is_pipelined:
                message["headers"] = [*message.get("headers", ()), (b"connection", b"close")]
            await send(message)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                connection.is_answering = False
                if connection.is_pipelined:
                    connection.close()

        return await self._app(scope, receive, send_and_track)
