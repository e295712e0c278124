"""Limits that hold before there is a request. Left to itself, uvicorn keeps all that a client sends."""

import asyncio
from collections import Counter
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from parlour.arcade.http.problems import problem

MOST_CONNECTIONS_PER_ADDRESS = 2500
LARGEST_HEAD = 64 * 1024
SECONDS_TO_ARRIVE = 60
_SLICE = 8 * 1024


class Connection(HttpToolsProtocol):
    """Takes one request at a time, with a head of bounded size, in bounded time."""

    _open_by_address: ClassVar[Counter[str]] = Counter()
    """One count for the whole process, as its file descriptors are."""
    _address = ""
    _head_size = 0
    _pipelined = False
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._address = self.client[0] if self.client else ""
        self._open_by_address[self._address] += 1
        self._await_request()
        if self._open_by_address[self._address] > MOST_CONNECTIONS_PER_ADDRESS and not self._is_proxy():
            self._refuse(HTTPStatus.TOO_MANY_REQUESTS, "Your address has too many connections open.")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_waiting()
        self._open_by_address[self._address] -= 1
        if not self._open_by_address[self._address]:
            del self._open_by_address[self._address]

    def data_received(self, data: bytes) -> None:
        self._await_request()
        for start in range(0, len(data), _SLICE):
            if self.transport.is_closing():
                return
            self._head_size += len(piece := data[start : start + _SLICE])
            super().data_received(piece)
            if self._head_size > LARGEST_HEAD:
                self._refuse(
                    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
                    f"A request's address and headers are at most {LARGEST_HEAD // 1024} kB.",
                )

    def on_message_begin(self) -> None:
        super().on_message_begin()
        if self.cycle and not self.cycle.response_complete:
            # HTTP has a client send again what a closed connection left unanswered.
            self._pipelined, self.cycle.keep_alive = True, False

    def on_headers_complete(self) -> None:
        if not self._pipelined:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        if not self._pipelined:
            self._head_size -= len(body)
            super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._pipelined:
            self._head_size = 0
            self._stop_waiting()
            super().on_message_complete()

    def _await_request(self) -> None:
        self._patience = self._patience or self.loop.call_later(SECONDS_TO_ARRIVE, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None

    def _is_proxy(self) -> bool:
        proxies = self.config.forwarded_allow_ips if self._address else ()
        return any(ip_address(self._address) in ip_network(proxy) for proxy in proxies)

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        if not self.transport.is_closing() and (not self.cycle or self.cycle.response_complete):
            body = problem(status, reason).body
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n".encode()
                + body
            )
        self.transport.close()
