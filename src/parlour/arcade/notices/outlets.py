"""Where news goes: a Discord or Slack webhook, or any service that Apprise knows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol
from urllib.parse import urlsplit

import httpx

from parlour.chain.rpc import http_client
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json

GONE_FOR_GOOD = (401, 403, 404, 410)
"""Both services ask that a webhook which answers with one of these is left alone."""
_BREAK = "\u200b"


class Gone(Unavailable):
    """The webhook is gone, so no more news is sent."""


class Outlet(Protocol):
    def plain(self, text: str) -> str:
        """A player's text, so that it can neither ping, link nor format."""

    def post(self, text: str, mentions: Sequence[str]) -> tuple[bool, float]:
        """Posts the text. Returns whether it is done with it, and the seconds that the service asks it to wait."""


def _broken_up(text: str) -> str:
    return re.sub(r"[@#.:]", lambda found: found[0] + _BREAK, text)


@dataclass
class Webhook:
    url: str
    discord: bool

    @classmethod
    def parse(cls, url: str) -> "Webhook":
        with suppress(ValueError):
            parts = urlsplit(url)
            discord = re.match(r"/api/(v\d+/)?webhooks/", parts.path) is not None
            if (
                parts.scheme in ("http", "https")
                and parts.hostname
                and (discord or parts.path.startswith("/services/"))
            ):
                return cls(url, discord)
        raise BadInput("A webhook is Discord's, with /api/webhooks/ in it, or Slack's, with /services/.")

    def plain(self, text: str) -> str:
        text = _broken_up(text)
        if self.discord:
            return re.sub(r"[\\*_~`|>\[\]<#-]", r"\\\g<0>", text)
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def _payload(self, text: str, mentions: Sequence[str]) -> Json:
        if self.discord:
            return {
                "content": text,
                "allowed_mentions": {"parse": []} | ({"users": list(mentions)} if mentions else {}),
                "flags": 4,  # No link previews.
            }
        return {"text": text, "mrkdwn": False, "unfurl_links": False}

    def post(self, text: str, mentions: Sequence[str]) -> tuple[bool, float]:
        try:
            response = self._http.post(self.url, json=self._payload(text, mentions))
        except httpx.HTTPError as error:  # Its text may hold the URL, which is a secret.
            raise Unavailable(f"The webhook did not answer ({type(error).__name__}).") from None
        if response.is_server_error:
            raise Unavailable(f"The webhook answered HTTP {response.status_code}.")
        if response.status_code in GONE_FOR_GOOD:
            raise Gone(f"The webhook answered HTTP {response.status_code}, so no more news is sent.")
        return response.status_code != 429, _asked_to_wait(response)

    @cached_property
    def _http(self) -> httpx.Client:
        return http_client(self.url, timeout=10)


class AppriseService:
    def __init__(self, url: str) -> None:
        try:
            import apprise
        except ImportError:
            raise Unavailable("--notify needs Apprise. Install `parlour[apprise]`.") from None
        self._apprise = apprise.Apprise()
        if not self._apprise.add(url):
            raise BadInput("Apprise knows no service with that address. One looks like ntfy://topic.")

    def plain(self, text: str) -> str:
        return _broken_up(text)

    def post(self, text: str, mentions: Sequence[str]) -> tuple[bool, float]:
        if not self._apprise.notify(body=text, body_format="text"):
            raise Unavailable("Apprise could not deliver the news.")
        return True, 0.0


def _asked_to_wait(response: httpx.Response) -> float:
    headers = response.headers
    exhausted = headers.get("x-ratelimit-remaining") == "0"
    with suppress(ValueError):
        return float(
            headers.get("retry-after") or (exhausted and headers.get("x-ratelimit-reset-after")) or 0
        )
    return 0.0
