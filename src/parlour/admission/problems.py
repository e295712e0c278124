"""Every error is `{"error": "a sentence"}`."""

import json
from collections.abc import Mapping

from fastapi import Response
from pydantic import BaseModel


class Problem(BaseModel):
    error: str


def problem(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps({"error": message}), status, headers, "application/json")
