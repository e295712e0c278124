"""JSON-RPC, and the difference between a node's "no" and no answer."""

from collections.abc import Sequence
from typing import Any, Protocol
from urllib.parse import urlsplit

import httpx
from pydantic_core import from_json

from parlour.core.errors import NotInvited, ParlourError, QuotaSpent, Unavailable
from parlour.core.types import Json

OVER_THE_LIMIT = "over_the_limit"
"""The `data` of an arcade's answer to one who has asked too much."""


class RpcError(ParlourError):
    """The node answered with an error."""

    def __init__(self, message: str, code: int = -32000, data: Any = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data

    @property
    def is_revert(self) -> bool:
        return "revert" in str(self).lower()

    def as_json(self) -> Json:
        return {"code": self.code, "message": str(self)} | ({} if self.data is None else {"data": self.data})


class TurnedAway(RpcError):
    """An arcade's answer to a transaction that it neither holds nor has passed on."""

    DATA = "turned_away"

    def __init__(self, message: str, code: int = -32003) -> None:
        super().__init__(message, code, self.DATA)


class Halted(RpcError):
    """An arcade's answer once its embedded chain has stopped for good, so that a client does not wait."""

    DATA = "halted"

    def __init__(self, message: str, code: int = -32000) -> None:
        super().__init__(message, code, self.DATA)


class Unreachable(Unavailable):
    """The connection failed, or was cut."""


class Rpc(Protocol):
    def request(self, method: str, *params: Any) -> Any: ...


def request_for(method: str, params: Sequence[Any], id: int = 1) -> Json:
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def outcome_of(reply: Any) -> Any:
    """A reply's result, or its error as an `RpcError`."""
    match reply:
        case {"error": {"message": str(message), "data": TurnedAway.DATA, "code": int(code)}}:
            return TurnedAway(message, code)
        case {"error": {"message": str(message), "data": Halted.DATA}}:
            return Halted(message)
        case {"error": {"message": str(message)} as error}:
            return RpcError(message, error.get("code", -32000), error.get("data"))
        case {"result": result}:
            return result
    raise Unavailable("The node does not speak JSON-RPC.")


def http_client(url: str, timeout: float = 30) -> httpx.Client:
    """A client for one address. Plain HTTP skips the certificates, which load slowly, and any proxy."""
    secure = url.startswith("https:")
    return httpx.Client(timeout=timeout, verify=secure, trust_env=secure)


class HttpRpc:
    def __init__(self, url: str, timeout: float = 30, arcade: httpx.Client | None = None) -> None:
        """For an arcade's `/rpc`, `arcade` is the client that has been let in there."""
        self._url = url
        self._timeout = timeout
        self._is_an_arcade = arcade is not None
        self._host = urlsplit(url).netloc.rpartition("@")[2]  # The rest of a URL may hold an API key.
        self._http = arcade or http_client(url)

    def request(self, method: str, *params: Any) -> Any:
        result = outcome_of(self._post(request_for(method, params)))
        if isinstance(result, RpcError):
            raise result
        return result

    def _post(self, body: Json) -> Any:
        try:
            response = self._http.post(self._url, json=body, timeout=self._timeout)
        except httpx.HTTPError as error:
            raise Unreachable(f"No answer from {self._host} ({type(error).__name__}).") from None
        if response.status_code == 402:
            raise QuotaSpent
        try:
            reply = from_json(response.content)
        except ValueError:
            reply = response.text
        match reply:
            case {"error": str(), "code": "quota_spent"}:
                raise QuotaSpent
            case {"error": str(sentence), "code": "not_invited"} if self._is_an_arcade:
                raise NotInvited(sentence)
            case {"error": str(sentence)} if self._is_an_arcade:
                raise Unavailable(sentence)
            case (
                {"error": {"message": str(words)}}
                | {"error": str(words)}
                | {"message": str(words)}
                | str(words)
            ) if response.status_code == 429:
                raise RpcError(words[:300], 429)  # Only its words tell a spent quota from a busy second.
            case {"error": {"message": str()}} | {"result": _} if response.status_code < 500:
                return reply
        raise Unavailable(f"{self._host} answered with HTTP {response.status_code} and no JSON-RPC reply.")
