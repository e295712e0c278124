"""The status and the sentence for each kind of failure."""

import logging

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import compile_path

from parlour.admission.problems import problem
from parlour.core.errors import (
    BadInput,
    Diverged,
    NoSuchRoom,
    NotInvited,
    NotYours,
    ParlourError,
    QuotaSpent,
    Refusal,
    StaleSerial,
    code_of,
)

log = logging.getLogger("parlour")

FORESEEN = (ParlourError, HTTPException, RequestValidationError, ClientDisconnect, UnicodeEncodeError)
_STATUSES = (
    (BadInput, 400),
    ((NotInvited, NotYours), 403),
    (NoSuchRoom, 404),
    (Refusal, 409),
    (ParlourError, 503),
)


async def explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, str(error.detail), error.headers)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["loc"][0] == "path" and _is_another_routes_path(request):
            return await wrong_method(request, error)
        return problem(400, f"{first['loc'][-1]}: {first['msg']}.")
    if isinstance(error, ParlourError):
        status = next(status for kind, status in _STATUSES if isinstance(error, kind))
        details = {"latest": error.latest} if isinstance(error, StaleSerial) else {}
        has_its_own_code = isinstance(error, Refusal | QuotaSpent | Diverged)
        return problem(
            status, str(error), None, code_of(type(error)) if has_its_own_code else None, **details
        )
    if isinstance(error, FORESEEN):
        return problem(400, "The request was cut short, or holds text that is not Unicode.")
    log.error("A fault in Parlour made a request for %.100r fail.", request.scope["path"], exc_info=error)
    return problem(500, "A fault in Parlour made that request fail. The host's log has it.")


async def pass_on(request: Request, error: Exception) -> Response:
    """Leaves a fault of ours for the door to log and explain, as it does for `/rpc`."""
    raise error


async def wrong_method(request: Request, error: Exception) -> Response:
    """Answers 405 with all the path's methods. The router would name only those of the first route that fits."""
    allowed = ", ".join(documented_methods(request) or ["GET", "HEAD"])
    return problem(405, f"That route takes only {allowed}.", {"Allow": allowed})


def documented_methods(request: Request) -> list[str]:
    paths, path = request.app.openapi()["paths"], request.scope["path"]
    if path not in paths:
        path = next((template for template in paths if compile_path(template)[0].match(path)), None)
    return [method.upper() for method in paths.get(path, ())]


def _is_another_routes_path(request: Request) -> bool:
    """Whether the router has mistaken a path, as it takes `GET /api/pots/settings` for a room."""
    methods = documented_methods(request)
    return bool(methods) and request.method not in methods
