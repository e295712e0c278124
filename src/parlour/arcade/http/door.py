"""What every request passes first: is it for this arcade, and who is asking?"""

import socket
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.admission.problems import problem
from parlour.arcade.desk.health import Warnings
from parlour.arcade.doorkeeper import Doorkeeper, Visitor
from parlour.arcade.http import failures
from parlour.core.errors import NotInvited
from parlour.core.types import INVITE_COOKIE, PASS_HEADER, YEAR

_CHECK_FOR_THEMSELVES = ("/api/health", "/api/visits", "/api/desk")
"""And so do the desk's other routes, `/rpc` and the page, with which a member signs in."""
_OF_A_PROXY = ("x-forwarded-for", "forwarded", "x-real-ip")


def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


def leave_a_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=YEAR, httponly=True, samesite="lax")


class Door:
    def __init__(self, app: ASGIApp, doorkeeper: Doorkeeper, warnings: Warnings, links: list[str]) -> None:
        """`links` are the addresses that the host gives out."""
        self._app = app
        self._doorkeeper = doorkeeper
        self._warnings = warnings
        machine = socket.gethostname().lower()
        self._own_names = {"localhost", machine, f"{machine.partition('.')[0]}.local"}
        self._own_names |= {_name_in(urlsplit(link).netloc) for link in links}
        self._is_own = lru_cache(maxsize=64)(self._is_own_host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, has_answered = Request(scope), False

        async def send_and_note_it(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            refusal = self._refusal(request)
            return await (refusal or self._app)(scope, receive, send_and_note_it)
        except Exception as error:
            answer = await failures.explain(request, error)
            return None if has_answered else await answer(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        if not self._is_own(request.headers.get("host", "localhost")):
            return problem(
                421, "This arcade does not answer to that name. Its host can give it with --public-url."
            )
        self._notice_a_proxy(request)
        codes = [request.cookies.get(INVITE_COOKIE, ""), request.query_params.get("invite", "")]
        pass_ = request.headers.get(PASS_HEADER) or request.cookies.get(self._doorkeeper.pass_cookie, "")
        request.state.visitor = self._doorkeeper.recognise(codes, pass_)
        path = request.scope["path"]
        is_guarded = path.startswith(("/api/", "/openapi")) and not _checks_for_itself(path)
        if is_guarded and not request.state.visitor.is_let_in:
            raise NotInvited
        return None

    def _is_own_host(self, host: str) -> bool:
        """Whether a host name is this arcade's. Another site could point its own at this machine, and read the arcade."""
        name = _name_in(host)
        with suppress(ValueError):
            return name in self._own_names or bool(ip_address(name))
        return False

    def _notice_a_proxy(self, request: Request) -> None:
        """Warns of a proxy that is not trusted. Anyone can send its headers, so only a private address counts."""
        connection = request.state.connection
        if "proxy" in self._warnings or not any(header in request.headers for header in _OF_A_PROXY):
            return
        if (
            connection.address
            and ip_address(connection.address).is_private
            and not connection.is_a_trusted_proxy()
        ):
            self._warnings.add(
                "proxy",
                f"Requests come through a proxy at {connection.address} that is not trusted, so all its visitors "
                f"share one address's limits. If it is yours, add --trusted-proxy {connection.address}",
            )


def _checks_for_itself(path: str) -> bool:
    return path in _CHECK_FOR_THEMSELVES or path.startswith("/api/desk/")


def _name_in(host: str) -> str:
    """A Host header's name or address, without its port."""
    with suppress(ValueError, UnicodeError):
        return (urlsplit(f"//{host}").hostname or "").rstrip(".").encode("idna").decode()
    return ""
