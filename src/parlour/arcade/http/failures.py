"""The status and the sentence for each kind of failure."""

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from parlour.admission.problems import problem
from parlour.core.errors import BadInput, NoSuchRoom, ParlourError, Refusal

FORESEEN = (ParlourError, HTTPException, RequestValidationError, ClientDisconnect, UnicodeEncodeError)
_STATUSES = ((BadInput, 400), (NoSuchRoom, 404), (Refusal, 409), (ParlourError, 503))


async def explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, str(error.detail)
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, message = 400, f"{first['loc'][-1]}: {first['msg']}."
    elif isinstance(error, ParlourError):
        status, message = next(code for kind, code in _STATUSES if isinstance(error, kind)), str(error)
    else:
        status, message = 400, "The request was cut short, or holds text that is not Unicode."
    return problem(status, message, error.headers if isinstance(error, HTTPException) else None)
