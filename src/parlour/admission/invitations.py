"""Admitting only those whose link has the host's code."""

import hmac
import re
from collections.abc import Collection
from typing import Protocol

from fastapi import Request
from fastapi.responses import HTMLResponse, Response

from parlour.admission.problems import problem
from parlour.core.errors import BadInput
from parlour.core.types import INVITE_COOKIE, YEAR

NOT_INVITED = "This arcade is by invitation. Ask its host for the link, which ends in ?invite= and a code."


class Codes(Protocol):
    @property
    def invite(self) -> str:
        """Empty for an arcade that is open to all."""

    @property
    def earlier_invites(self) -> Collection[str]:
        """These still open the door, so that no member is locked out. Nobody new can join with one."""


def check_code(code: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]{8,64}", code):
        raise BadInput("An invite code takes 8 to 64 letters, digits and hyphens.")


def code_of(request: Request, codes: Codes) -> str | None:
    """The best code that the request holds, in its cookie or, for a page, in its link."""
    given = [request.cookies.get(INVITE_COOKIE, "")]
    if not request.scope["path"].startswith(("/api/", "/rpc")):
        given.append(request.query_params.get("invite", ""))
    for code in (codes.invite, *codes.earlier_invites):
        if any(hmac.compare_digest(each.encode(errors="replace"), code.encode()) for each in given):
            return code
    return None


def has_the_present_code(request: Request, codes: Codes) -> bool:
    return not codes.invite or code_of(request, codes) == codes.invite


def answer_at_the_door(request: Request, codes: Codes) -> Response | None:
    """`None` lets the request in."""
    path = request.scope["path"]
    if not codes.invite or path == "/api/health" or code_of(request, codes):
        return None
    if path.startswith(("/api/", "/rpc")):
        return problem(403, NOT_INVITED)
    return HTMLResponse(
        f"<!doctype html><meta name=viewport content='width=device-width'><p>{NOT_INVITED}", 403
    )


def cookie_for(request: Request, codes: Codes) -> list[tuple[bytes, bytes]]:
    """The header that leaves a link's code with the browser."""
    code = code_of(request, codes) if codes.invite else None
    if code is None or code == request.cookies.get(INVITE_COOKIE):
        return []
    return [header for header in with_cookie(Response(), code).raw_headers if header[0] == b"set-cookie"]


def with_cookie(response: Response, code: str) -> Response:
    response.set_cookie(INVITE_COOKIE, code, max_age=YEAR, httponly=True, samesite="lax")
    return response
