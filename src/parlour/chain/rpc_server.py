"""The serving side of JSON-RPC: requests, batches and errors."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

from parlour.chain import transactions
from parlour.chain.rpc import RpcError
from parlour.core.errors import Refusal
from parlour.core.types import Json

MOST_IN_BATCH = 1000
Admit = Callable[[transactions.Transaction], None]
"""Raises for a transaction that the arcade will not pass on."""
Handler = Callable[[str, list[Any]], Awaitable[Any]]


async def serve(body: bytes, handler: Handler) -> Any:
    try:
        request = json.loads(body, parse_constant=int)  # NaN and Infinity are not JSON.
    except (ValueError, RecursionError):
        return _failure(None, RpcError("The request is not JSON.", -32700))
    if not isinstance(request, list):
        return await _answer(request, handler)
    if not 1 <= len(request) <= MOST_IN_BATCH:
        return _failure(None, RpcError(f"A batch holds 1 to {MOST_IN_BATCH:,} requests.", -32600))
    return await asyncio.gather(*(_answer(each, handler) for each in request))


def require_allowance(allowed: bool, what: str) -> None:
    if not allowed:
        raise RpcError(f"Over the limit on {what}. Wait a moment, then try again.", -32005)


def no_such_method(method: str) -> RpcError:
    return RpcError(f"The method {method[:64]!r} is not available here.", -32601)


def parse_transaction(raw: Any) -> transactions.Transaction:
    try:
        return transactions.decode(bytes.fromhex(raw.removeprefix("0x")))
    except (ValueError, AttributeError) as error:
        raise RpcError(f"Cannot read the transaction: {error}.", -32602) from None


async def _answer(request: Any, handler: Handler) -> Json:
    if not isinstance(request, dict) or not isinstance(request.get("method"), str):
        return _failure(None, RpcError("A request is an object with a method.", -32600))
    id = request["id"] if isinstance(request.get("id"), int | str) else None
    params = request.get("params") or []
    try:
        if not isinstance(params, list):
            raise RpcError("Params must be a list.", -32602)
        return {"jsonrpc": "2.0", "id": id, "result": await handler(request["method"], params)}
    except RpcError as error:
        return _failure(id, error)
    except Refusal as refusal:
        return _failure(id, RpcError(str(refusal), -32003))


def _failure(id: int | str | None, error: RpcError) -> Json:
    return {"jsonrpc": "2.0", "id": id, "error": error.as_json()}
