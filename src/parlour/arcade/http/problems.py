"""Every error is `{"error": "a sentence"}`."""

from collections.abc import Mapping

from fastapi import Response
from pydantic import BaseModel

from parlour.arcade.http import documents


class Problem(BaseModel):
    error: str


def problem(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(documents.encode({"error": message}), status, headers, "application/json")
