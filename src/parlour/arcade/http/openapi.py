"""What `/openapi.json` needs that FastAPI does not work out."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

from fastapi import APIRouter, Response
from fastapi.params import Depends

from parlour.admission.problems import Problem
from parlour.core.types import Json

_ANY_JSON: Json = {"application/json": {"schema": {}}}
_RPC = {
    "tags": ["Arcade"],
    "summary": "Rpc",
    "description": "Ethereum's JSON-RPC, as far as a player needs it.",
    "operationId": "rpc_rpc_post",
    "requestBody": {"required": True, "content": _ANY_JSON},
    "responses": {
        "200": {"description": "The reply, which may be an error.", "content": _ANY_JSON},
        "4XX": {"description": "Client Error"},
    },
}


def router_for(prefix: str, tag: str, dependencies: Sequence[Depends] = ()) -> APIRouter:
    """A router whose routes are listed under a tag, and whose errors are described."""
    return APIRouter(
        prefix=prefix, tags=[tag], dependencies=dependencies, responses={"4XX": {"model": Problem}}
    )


def as_a_stream(**events: Any) -> dict[str, Any]:
    """The options of a route that sends server-sent events, given the model of each event's data."""
    return {
        "response_class": Response,
        "responses": {200: {"model": reduce(or_, events.values())}},
        "openapi_extra": {"x-events": {name: model.__name__ for name, model in events.items()}},
    }


def complete(description: Json) -> Json:
    description["paths"]["/rpc"] = {"post": _RPC}
    for name, schema in description["components"]["schemas"].items():
        if "__" in name:  # Each game has a `Settings`, and generators name their classes by the title.
            parts = name.removeprefix("parlour__games__").split("__")
            schema["title"] = parts[0].title() + parts[-1]
    for operations in description["paths"].values():
        if events := operations.get("get", {}).get("x-events"):
            items = {"anyOf": [_event(name, model) for name, model in events.items()]}
            operations["get"]["responses"]["200"]["content"] = {"text/event-stream": {"itemSchema": items}}
    return description


def _event(name: str, model: str) -> Json:
    data = {
        "type": "string",
        "contentMediaType": "application/json",
        "contentSchema": {"$ref": f"#/components/schemas/{model}"},
    }
    return {"type": "object", "properties": {"event": {"const": name}, "data": data}}
