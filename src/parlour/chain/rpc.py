"""JSON-RPC, and the difference between a node's "no" and no answer."""

from collections.abc import Sequence
from typing import Any, Protocol
from urllib.parse import urlsplit

import httpx
from pydantic_core import from_json

from parlour.core.errors import ParlourError, Unavailable
from parlour.core.types import Json

QUOTA_SPENT = (
    "The RPC provider's quota is spent, so the chain cannot be reached until it is renewed or another "
    "provider is used. Chips are safe, but deadlines keep running."
)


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


class Unreachable(Unavailable):
    """The connection failed, or was cut."""


class QuotaSpent(Unavailable):
    def __init__(self) -> None:
        super().__init__(QUOTA_SPENT)


class Rpc(Protocol):
    def request(self, method: str, *params: Any) -> Any: ...


def http_client(url: str, timeout: float = 30, cookies: dict[str, str] | None = None) -> httpx.Client:
    """Plain HTTP skips loading the certificates, which is slow, and any proxy, which is wrong on a LAN."""
    secure = url.startswith("https:")
    return httpx.Client(timeout=timeout, verify=secure, trust_env=secure, cookies=cookies)


class HttpRpc:
    def __init__(self, url: str, timeout: float = 30, cookies: dict[str, str] | None = None) -> None:
        """Only an arcade is given `cookies`. A provider's own words are not passed on, since they may hold its key."""
        self._url = url
        self._is_an_arcade = cookies is not None
        self._host = urlsplit(url).netloc.rpartition("@")[2]  # The rest of a URL may hold an API key.
        self._http = http_client(url, timeout, cookies)

    def request(self, method: str, *params: Any) -> Any:
        result = self._outcome(self._post({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
        if isinstance(result, RpcError):
            raise result
        return result

    def batch(self, calls: Sequence[tuple[Any, ...]]) -> list[Any]:
        """Takes `(method, *params)` tuples. An error is returned in its call's place, not raised."""
        if not calls:
            return []
        replies = self._post(
            [
                {"jsonrpc": "2.0", "id": n, "method": call[0], "params": call[1:]}
                for n, call in enumerate(calls)
            ]
        )
        return [self._outcome(reply) for reply in sorted(replies, key=lambda reply: reply["id"])]

    def close(self) -> None:
        self._http.close()

    def _post(self, body: Any) -> Any:
        try:
            response = self._http.post(self._url, json=body)
        except httpx.HTTPError as error:
            raise Unreachable(f"No answer from {self._host} ({type(error).__name__}).") from None
        if response.status_code == 402:
            raise QuotaSpent
        try:
            reply = from_json(response.content)
        except ValueError:
            reply = None
        match reply:
            case {"error": str(sentence)} if sentence == QUOTA_SPENT:
                raise QuotaSpent
            case {"error": str(sentence)} if self._is_an_arcade:
                raise Unavailable(sentence)
            case dict() | list() if response.status_code < 500 and response.status_code != 429:
                return reply
        raise Unavailable(f"{self._host} answered with HTTP {response.status_code} and no JSON-RPC reply.")

    def _outcome(self, reply: Any) -> Any:
        match reply:
            case {"error": {"message": str(message)} as error}:
                return RpcError(message, error.get("code", -32000), error.get("data"))
            case {"result": result}:
                return result
        raise Unavailable(f"{self._host} does not speak JSON-RPC.")
