"""Admitting only those whose link has the host's code."""

import hmac

from fastapi import Request
from fastapi.responses import HTMLResponse, Response

from parlour.admission.problems import problem
from parlour.core.types import INVITE_COOKIE, YEAR

NOT_INVITED = "This arcade is by invitation. Ask its host for the link, which ends in ?invite= and a code."


def answer_at_the_door(request: Request, code: str | None) -> Response | None:
    """`None` lets the request in."""
    path = request.scope["path"]
    if not code or path == "/api/health" or _matches(request.cookies.get(INVITE_COOKIE), code):
        return None
    if path.startswith(("/api/", "/rpc")):
        return problem(403, NOT_INVITED)
    if not _matches(request.query_params.get("invite"), code):
        page = f"<!doctype html><meta name=viewport content='width=device-width'><p>{NOT_INVITED}"
        return HTMLResponse(page, 403)
    return None


def cookie_for(request: Request, code: str | None) -> list[tuple[bytes, bytes]]:
    """The header that leaves a link's code with the browser."""
    if not code or not _matches(request.query_params.get("invite"), code):
        return []
    response = Response()
    response.set_cookie(INVITE_COOKIE, code, max_age=YEAR, httponly=True, samesite="lax")
    return [header for header in response.raw_headers if header[0] == b"set-cookie"]


def _matches(given: str | None, code: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), code.encode())
