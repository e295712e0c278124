"""JSON-RPC over a Unix socket, which is how the arcade talks to anvil."""

import socket
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from parlour.chain.rpc import RpcError, Unreachable, outcome_of, request_for

TIMEOUT = 120.0
"""Seconds. The dump that upgrades a large chain is the slowest reply."""


class IpcRpc:
    def __init__(self, path: Path) -> None:
        """Connects to the socket. Raises `OSError` while nothing listens there."""
        self._socket = socket.socket(socket.AF_UNIX)
        self._replies = self._socket.makefile("rb", buffering=2**16)
        self._lock = threading.Lock()
        try:
            self._socket.connect(str(path))
        except OSError:
            self.close()
            raise
        self._socket.settimeout(TIMEOUT)

    def request(self, method: str, *params: Any) -> Any:
        result = outcome_of(self._exchange(request_for(method, params)))
        if isinstance(result, RpcError):
            raise result
        return result

    def batch(self, calls: Sequence[tuple[Any, ...]]) -> list[Any]:
        """Makes several calls, each a `(method, *params)`. An error is returned in its call's place, not raised."""
        if not calls:
            return []
        replies = self._exchange([request_for(call[0], call[1:], id) for id, call in enumerate(calls)])
        return [outcome_of(reply) for reply in sorted(replies, key=lambda reply: reply["id"])]

    def close(self) -> None:
        self._replies.close()
        self._socket.close()

    def _exchange(self, body: Any) -> Any:
        request = to_json(body)
        with self._lock:
            try:
                self._socket.sendall(request)
                return from_json(self._replies.readline())
            except (OSError, ValueError):
                self.close()  # Or a late reply could be taken for the next request's.
                raise Unreachable("anvil does not answer.") from None
