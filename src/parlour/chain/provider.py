"""A public RPC provider, which throttles and times out, and whose URL is a secret."""

import re
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from parlour.chain.rpc import HttpRpc, QuotaSpent, RpcError
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json

TRIES = 7
TIMEOUT = 15.0
_THROTTLED = re.compile(
    r"rate.?limit|request rate|too many requests|capacity|per second|/second|over the limit on", re.IGNORECASE
)
_OUT_OF_QUOTA = re.compile(r"(daily|monthly).*(exceeded|reached)|quota|out of credits", re.IGNORECASE)


class Provider:
    def __init__(self, url: str, cookies: dict[str, str] | None = None) -> None:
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
        self._rpc = HttpRpc(url, TIMEOUT, cookies)
        self._secrets = re.findall(r"[\w-]{8,}", f"{parts.password or ''} {parts.path} {parts.query}")

    def request(self, method: str, *params: Any) -> Any:
        try:
            answer = self._with_retries(method, *params)
        except Unavailable as error:
            self.trouble = str(error)
            raise
        self.trouble = None
        if answer and method == "eth_getBlockByNumber" and params[:1] == ("latest",):
            self.on_head(answer)
        return answer

    def _with_retries(self, method: str, *params: Any) -> Any:
        for attempt in range(TRIES):
            try:
                return self._rpc.request(method, *params)
            except QuotaSpent:
                raise
            except RpcError as error:
                if _OUT_OF_QUOTA.search(str(error)):
                    raise QuotaSpent from None
                if error.code != 429 and not _THROTTLED.search(str(error)):
                    data = error.data if re.fullmatch("0x[0-9a-f]*", str(error.data)) else None
                    raise RpcError(self._without_secrets(str(error)), error.code, data) from None
                trouble = Unavailable("The RPC provider is limiting our rate.")
            except Unavailable as error:
                trouble = error
            time.sleep(0.1 * 2**attempt if attempt < TRIES - 1 else 0)
        raise trouble

    def _without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "...")
        return text
