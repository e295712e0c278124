"""Limits that hold before there is a request. Left to itself, uvicorn keeps all that a client sends."""

import asyncio
from collections import Counter
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from parlour.admission.problems import problem

MOST_CONNECTIONS_PER_ADDRESS = 2500
LARGEST_HEAD = 64 * 1024
SECONDS_TO_ARRIVE = 60
_SLICE = 8 * 1024


class Connection(HttpToolsProtocol):
    """Takes one request at a time, with a head of bounded size, in bounded time."""

    _open_by_address: ClassVar[Counter[str]] = Counter()
    """One count for the whole process, as its file descriptors are."""
    _head_size = 0
    _arrival_timer: asyncio.TimerHandle | None = None
    _is_pipelined = False
    """The client began a request before the last was answered. HTTP has it send that again on a new connection."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = self.app_state | {"connection": self}  # Each request's scope gets a copy of this.
        self.address = self.client[0] if self.client else ""
        self._open_by_address[self.address] += 1
        self._start_arrival_timer()
        if (
            self._open_by_address[self.address] > MOST_CONNECTIONS_PER_ADDRESS
            and not self.is_a_trusted_proxy()
        ):
            self._refuse(HTTPStatus.TOO_MANY_REQUESTS, "Your address has too many connections open.")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_arrival_timer()
        self._open_by_address[self.address] -= 1
        if not self._open_by_address[self.address]:
            del self._open_by_address[self.address]

    def data_received(self, data: bytes) -> None:
        self._start_arrival_timer()
        for start in range(0, len(data), _SLICE):
            if self.transport.is_closing():
                return
            piece = data[start : start + _SLICE]
            self._head_size += len(piece)
            if not self._is_pipelined:
                super().data_received(piece)
            if self._head_size > LARGEST_HEAD:
                self._refuse(
                    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
                    f"A request's address and headers are at most {LARGEST_HEAD // 1024} kB.",
                )

    def on_headers_complete(self) -> None:
        if self._is_answering:
            self._is_pipelined, self.cycle.keep_alive = True, False
        else:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        if not self._is_pipelined:
            self._head_size -= len(body)
            super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._is_pipelined:
            self._head_size = 0
            self._stop_arrival_timer()
            super().on_message_complete()

    @property
    def is_backed_up(self) -> bool:
        """Whether the client has stopped reading, so that a write would have to wait."""
        return self.flow.write_paused

    async def send_more(self, body: bytes) -> None:
        """Adds to the response that is being given, with no middleware in the way."""
        await self.cycle.send({"type": "http.response.body", "body": body, "more_body": True})

    def is_a_trusted_proxy(self) -> bool:
        proxies = self.config.forwarded_allow_ips
        return bool(self.address) and any(ip_address(self.address) in ip_network(proxy) for proxy in proxies)

    @property
    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _start_arrival_timer(self) -> None:
        if self._arrival_timer is None:
            self._arrival_timer = self.loop.call_later(SECONDS_TO_ARRIVE, self.transport.abort)

    def _stop_arrival_timer(self) -> None:
        if self._arrival_timer:
            self._arrival_timer.cancel()
            self._arrival_timer = None

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        if not self.transport.is_closing() and not self._is_answering:
            body = problem(status, reason).body
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n".encode()
                + body
            )
        self.transport.close()
