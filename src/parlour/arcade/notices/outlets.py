"""Where news goes: a Discord or Slack webhook, or any service that Apprise knows."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol
from urllib.parse import urlsplit

import httpx

from parlour.arcade.notices.carriers import GivenUp, Rejected, asked_to_wait, no_answer, require_taken
from parlour.chain.rpc import http_client
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json

LONGEST = 2000
"""Discord's limit for a message. Slack's is higher."""
GONE_FOR_GOOD = (401, 403, 404, 410)
"""Both services ask that a webhook which answers with one of these is left alone."""
FORUM_NEEDS_A_THREAD = 220001
"""Discord's code for that refusal."""
_BREAK = "\u200b"
_WIDE_MARKUP = {ord(mark): ord(mark) + 0xFEE0 for mark in "\\*_~`|<>[]"}
"""Each mark's full-width form, which reads the same and means nothing to any service."""


class Outlet(Protocol):
    name: str
    """For the host. It tells one outlet from another, and gives away no part of its address."""
    longest: int
    """The most characters in a message."""

    def plain(self, text: str) -> str:
        """A player's text, so that it can neither ping, link nor format."""

    def post(self, text: str, mentions: Sequence[str]) -> float:
        """Posts the text, and returns the seconds that the service asks it to wait. It raises `NotSent`."""


def _broken_up(text: str) -> str:
    return re.sub(r"[@#.:]", lambda found: found[0] + _BREAK, text)


def _name_for(service: str, address: str) -> str:
    return f"{service} ({hashlib.sha256(address.encode()).hexdigest()[:6]})"


class Webhook:
    longest = LONGEST

    def __init__(self, url: str, discord: bool) -> None:
        self.url = url
        self.discord = discord
        self.name = _name_for("Discord" if discord else "Slack", url)
        self._thread: str | None = None
        """The one that it opened, in a Discord forum."""
        self._why_it_is_gone = ""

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

    def post(self, text: str, mentions: Sequence[str]) -> float:
        if self._why_it_is_gone:
            raise GivenUp(self._why_it_is_gone)
        payload = self._payload(text, mentions)
        response = self._post(payload, {"thread_id": self._thread} if self._thread else {})
        if self._thread and response.is_client_error and response.status_code != 429:
            self._thread = None  # Somebody may have closed it.
            raise Rejected(f"Its thread answered HTTP {response.status_code}.")
        if _is_from_a_forum(response):
            response = self._post(payload | {"thread_name": "Parlour"}, {"wait": "true"})
            self._thread = response.json()["channel_id"] if response.is_success else None
        if response.status_code in GONE_FOR_GOOD:
            self._why_it_is_gone = f"It answered HTTP {response.status_code}, so it is sent no more news."
            raise GivenUp(self._why_it_is_gone)
        require_taken(response)
        return asked_to_wait(response)

    def _payload(self, text: str, mentions: Sequence[str]) -> Json:
        if self.discord:
            return {
                "content": text,
                "allowed_mentions": {"parse": []} | ({"users": list(mentions)} if mentions else {}),
                "flags": 4,  # No link previews.
            }
        return {"text": text, "mrkdwn": False, "unfurl_links": False}

    def _post(self, payload: Json, parameters: Json) -> httpx.Response:
        try:
            return self._http.post(httpx.URL(self.url).copy_merge_params(parameters), json=payload)
        except httpx.HTTPError as error:
            raise no_answer(error) from None

    @cached_property
    def _http(self) -> httpx.Client:
        return http_client(self.url, timeout=10)


def _is_from_a_forum(response: httpx.Response) -> bool:
    with suppress(ValueError, KeyError, TypeError):
        return bool(response.status_code == 400 and response.json()["code"] == FORUM_NEEDS_A_THREAD)
    return False


class AppriseService:
    def __init__(self, service: Any) -> None:
        """`service` is one of Apprise's plugins. `parse` makes them."""
        import apprise

        service.overflow_mode = apprise.OverflowMode.SPLIT
        self._apprise = apprise.Apprise(service)
        self._has_several_targets = len(service) > 1
        self.name = _name_for(str(service.service_name), service.url())
        self.longest = min(service.body_maxlen or LONGEST, LONGEST)

    @classmethod
    def parse(cls, urls: str) -> list["AppriseService"]:
        """An outlet for each address in the text, so that each has its own retries."""
        try:
            import apprise
        except ImportError:
            raise Unavailable("--notify needs Apprise. Install `parlour[apprise]`.") from None
        services = apprise.Apprise()
        if not services.add(urls):
            raise BadInput("Apprise knows no service with that address. One looks like ntfy://topic.")
        return [cls(service) for service in services]

    def plain(self, text: str) -> str:
        return _broken_up(text).translate(_WIDE_MARKUP)

    def post(self, text: str, mentions: Sequence[str]) -> float:
        if self._apprise.notify(body=text, body_format="text"):
            return 0.0
        if self._has_several_targets:
            raise GivenUp(
                "One of its targets failed, and a retry would repeat the news to the others. "
                "Give each target its own --notify."
            )
        raise Rejected("Apprise could not deliver it.")
