"""The serving side of JSON-RPC: requests, batches and errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic_core import from_json

from parlour.chain import transactions
from parlour.chain.rpc import OVER_THE_LIMIT, RpcError, TurnedAway
from parlour.core.errors import NotInvited, Refusal, Unavailable
from parlour.core.types import Json

log = logging.getLogger("parlour")

MOST_IN_BATCH = 1000
LARGEST_TRANSACTION = 64 * 1024
"""In bytes. The longest creation code that a chain takes is three quarters of that (EIP-3860)."""
Admit = Callable[[str, transactions.Transaction | None], None]
"""Given a call's method and any transaction in it, raises if the arcade will not pass it on."""
Handler = Callable[[str, list[Any]], Awaitable[Any]]


async def serve(body: bytes, handler: Handler) -> Any:
    try:
        request = from_json(body, allow_inf_nan=False)
    except ValueError:
        return _failure(None, RpcError("The request is not JSON.", -32700))
    if not isinstance(request, list):
        return await _answer(request, handler)
    if not 1 <= len(request) <= MOST_IN_BATCH:
        return _failure(None, RpcError(f"A batch holds 1 to {MOST_IN_BATCH:,} requests.", -32600))
    return await asyncio.gather(*(_answer(each, handler) for each in request))


def over_the_limit(what: str) -> str:
    return f"Over the limit on {what}. Wait a moment, then try again."


def require_allowance(allowed: bool, what: str) -> None:
    if not allowed:
        raise RpcError(over_the_limit(what), -32005, OVER_THE_LIMIT)


def no_such_method(method: str) -> RpcError:
    return RpcError(f"The method {method[:64]!r} is not available here.", -32601)


def parse_transaction(raw: Any) -> transactions.Transaction:
    if not isinstance(raw, str):
        raise TurnedAway("A transaction is given as hex.", -32602)
    if len(raw) > len("0x") + 2 * LARGEST_TRANSACTION:
        raise TurnedAway(f"A transaction is at most {LARGEST_TRANSACTION // 1024} kB.", -32602)
    try:
        return transactions.decode(bytes.fromhex(raw.removeprefix("0x")))
    except ValueError as error:
        raise TurnedAway(f"Cannot read the transaction: {error}.", -32602) from None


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
    except (NotInvited, Unavailable):  # That holds for the whole request.
        raise
    except Refusal as refusal:
        return _failure(id, TurnedAway(str(refusal)))
    except Exception:
        log.exception("A fault in Parlour made a call to %.64r fail.", request["method"])
        return _failure(
            id, RpcError("A fault in Parlour made that call fail. The host's log has it.", -32603)
        )


def _failure(id: int | str | None, error: RpcError) -> Json:
    return {"jsonrpc": "2.0", "id": id, "error": error.as_json()}
