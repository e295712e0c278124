"""A public RPC provider, which throttles and times out, and whose URL is a secret."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import httpx

from parlour.chain.retries import retry_on_the_spot
from parlour.chain.rpc import OVER_THE_LIMIT, HttpRpc, RpcError, TurnedAway
from parlour.core.errors import BadInput, QuotaSpent, Unavailable
from parlour.core.types import Json

PATIENCE = 6.0
"""Seconds for which a request is tried again."""
TIMEOUT = 15.0
_THROTTLED = re.compile(
    r"rate.?limit|request rate|too many requests|capacity|quota|per second|/second",
    re.IGNORECASE,
)
_SPENT_FOR_LONG = re.compile(
    r"(daily|monthly).*(exceeded|reached)|(exceeded|reached).*(daily|monthly|per day|per month)|out of credits",
    re.IGNORECASE,
)
"""A bare "quota exceeded" is also said of a limit by the minute, so it counts as throttling."""


class PassingTrouble(Unavailable):
    """A request has failed in a way that the next may not."""


class Throttled(PassingTrouble):
    """The provider has asked for fewer requests."""


class Provider:
    def __init__(self, url: str, arcade: httpx.Client | None = None) -> None:
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except ValueError:
            raise BadInput("--rpc takes an http or https address.") from None
        self.trouble: str | None = None
        """Why the last request got no answer, if it did not."""
        self.on_head: Callable[[Json], None] = lambda header: None
        """Called with each latest block that anyone asks for."""
        self._rpc = HttpRpc(url, TIMEOUT, arcade)
        self._secrets = re.findall(r"[\w-]{8,}", f"{parts.password or ''} {parts.path} {parts.query}")

    def request(self, method: str, *params: Any) -> Any:
        try:
            answer = retry_on_the_spot(lambda: self._ask(method, *params), PassingTrouble, PATIENCE)
        except Unavailable as error:
            if not _asks_for_many_blocks(method, params) or isinstance(error, QuotaSpent):
                self.trouble = str(error)
            raise
        self.trouble = None
        if answer and method == "eth_getBlockByNumber" and params[:1] == ("latest",):
            self.on_head(answer)
        return answer

    def _ask(self, method: str, *params: Any) -> Any:
        try:
            return self._rpc.request(method, *params)
        except (QuotaSpent, TurnedAway):
            raise
        except RpcError as error:
            words = self._without_secrets(str(error))
            if _SPENT_FOR_LONG.search(words):
                raise QuotaSpent from None
            if error.code == 429 or error.data == OVER_THE_LIMIT or _THROTTLED.search(words):
                raise Throttled(f"The RPC provider is limiting our rate. It says: {words}") from None
            data = error.data if re.fullmatch("0x[0-9a-f]*", str(error.data)) else None
            raise RpcError(words, error.code, data) from None
        except Unavailable as error:
            if _asks_for_many_blocks(method, params):  # Its caller does better to ask for fewer.
                raise
            raise PassingTrouble(str(error)) from None

    def _without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "...")
        return text


def _asks_for_many_blocks(method: str, params: tuple[Any, ...]) -> bool:
    match method, params:
        case "eth_getLogs", [{"fromBlock": first, "toBlock": last}]:
            return bool(first != last)
    return False
