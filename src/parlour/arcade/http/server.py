"""Listening for an arcade."""

import errno
import socket
import sys
from collections.abc import Callable, Sequence
from types import FrameType

import uvicorn

from parlour.admission.connections import Connection
from parlour.arcade.arcade import Arcade
from parlour.arcade.http import app
from parlour.core.errors import BadInput, Unavailable


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unavailable(
                f"Port {port} is already in use. Stop what has it, or pick another with --port."
            ) from None
        if error.errno == errno.EACCES:
            raise Unavailable(
                f"You may not listen on port {port}. Pick one above 1023 with --port."
            ) from None
        raise BadInput(f"Cannot listen on {host}: it is not an address of this machine.") from None


class Server(uvicorn.Server):
    """The arcade's web server. It stops if the chain fails, since nothing could be acknowledged after that."""

    def __init__(
        self,
        arcade: Arcade,
        *,
        links: Sequence[str] = (),
        trusted_proxies: Sequence[str] = (),
        origins: Sequence[str] = (),
        on_ready: Callable[[], None] = lambda: None,
    ) -> None:
        """`links` are the addresses at which other devices reach it, the likeliest first."""
        # Importing py_ecc raises this limit so far that deeply nested JSON would overflow the C stack.
        sys.setrecursionlimit(min(sys.getrecursionlimit(), 3000))
        config = uvicorn.Config(
            app.build(arcade, list(links), closing=lambda: self.should_exit, origins=origins),
            log_level="warning",
            access_log=False,
            http=Connection,
            ws="none",
            server_header=False,
            proxy_headers=bool(trusted_proxies),
            forwarded_allow_ips=list(trusted_proxies),
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._arcade = arcade
        self._on_ready: Callable[[], None] | None = on_ready

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stops at the first Ctrl-C and ignores a second, at which uvicorn would print tracebacks."""
        if not self.should_exit:
            super().handle_exit(sig, frame)

    async def on_tick(self, counter: int) -> bool:
        if self._on_ready:  # Any sooner, and a stop that follows at once would skip uvicorn's shutdown.
            self._on_ready()
            self._on_ready = None
        if self._arcade.chain.failure:
            self.should_exit = True
        return await super().on_tick(counter)
