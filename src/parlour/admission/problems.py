"""The form of every error that the arcade answers with."""

import json
from collections.abc import Mapping

from fastapi import Response
from pydantic import BaseModel, Field

CODES = {
    400: "bad_input",
    401: "not_the_host",
    404: "not_found",
    405: "wrong_method",
    413: "too_large",
    421: "unknown_host",
    429: "too_many_requests",
    431: "too_large",
    500: "our_fault",
    503: "unavailable",
}
"""For a failure that has only a status."""


class Problem(BaseModel):
    error: str = Field(description="A sentence for people. It may change.")
    code: str = Field(description="The kind of error, for programs.")
    latest: int | None = Field(None, description="With `stale_serial`: the serial that is kept.")


def problem(
    status: int,
    sentence: str,
    headers: Mapping[str, str] | None = None,
    code: str | None = None,
    **details: int,
) -> Response:
    body = {"error": sentence, "code": code or CODES[status]} | details
    return Response(json.dumps(body), status, headers, "application/json")
