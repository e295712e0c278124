"""News for a Discord or Slack webhook. It is sent from its own thread, so a webhook never slows a game."""

import logging
import re
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from parlour.arcade.entry import Entry
from parlour.chain.rpc import http_client
from parlour.core.errors import BadInput, Unavailable
from parlour.core.moves import Note
from parlour.core.types import ADDRESS, Address, Json, Seconds

log = logging.getLogger("parlour")

KINDS = {"start", "shot", "death", "curse", "betrayal", "win"}
BACKLOG = 200
LONGEST = 2000
"""Discord's limit for a message. Slack's is higher."""
PAUSE = 2.0
"""Slack takes a message a second, and Discord about 30 a minute."""
_BREAK = "\u200b"


class Webhook(NamedTuple):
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

    def plain(self, name: str) -> str:
        """A name that can neither ping, link nor format."""
        name = re.sub(r"[@#.:]", lambda found: found[0] + _BREAK, name)
        if self.discord:
            return re.sub(r"[\\*_~`|>\[\]<#-]", r"\\\g<0>", name)
        return name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def payload(self, text: str) -> Json:
        if self.discord:
            return {
                "content": text,
                "allowed_mentions": {"parse": []},
                "flags": 4,  # No link previews.
            }
        return {"text": text, "mrkdwn": False, "unfurl_links": False}


class News:
    def __init__(self, webhook: Webhook, link: str, names: Mapping[Address, str], since: Seconds) -> None:
        self._webhook = webhook
        self._link = link
        self._names = names
        self._since = since
        self._http = http_client(webhook.url, timeout=10)
        self._heard: deque[tuple[Entry, str]] = deque(maxlen=BACKLOG)
        self._unsent = ""
        self._next_post = 0.0

    def hear(self, entry: Entry, note: Note, time: Seconds) -> None:
        if note.kind in KINDS and time >= self._since:
            self._heard.append((entry, note.text))

    def work(self) -> None:
        if time.monotonic() < self._next_post:
            return
        self._unsent = self._unsent or self._gather()
        if not self._unsent:
            return
        try:
            response = self._http.post(self._webhook.url, json=self._webhook.payload(self._unsent))
        except httpx.HTTPError as error:  # Its text may hold the URL, which is a secret.
            raise Unavailable(f"The webhook did not answer ({type(error).__name__}).") from None
        self._next_post = time.monotonic() + max(PAUSE, _asked_to_wait(response))
        if response.is_server_error:
            raise Unavailable(f"The webhook answered HTTP {response.status_code}.")
        if response.status_code != 429:
            self._unsent = ""
        if response.status_code in (
            401,
            403,
            404,
            410,
        ):  # Both services ask that such a webhook is left alone.
            log.warning("The webhook answered HTTP %s, so no more news is sent.", response.status_code)
            self._next_post = float("inf")

    def _gather(self) -> str:
        """As much as fits in one message, under a line with a link for each room."""
        text, last = "", None
        while self._heard:
            entry, sentence = self._heard.popleft()
            line = ADDRESS.sub(self._name, sentence) + ".\n"
            if entry is not last:
                line = f"{entry.game.title}, {entry.game.noun} {entry.id}: {self._link}/{entry.topic}\n{line}"
            if len((text + line).encode("utf-16-le")) > 2 * LONGEST:
                self._heard.appendleft((entry, sentence))
                break
            text, last = text + line, entry
        return text.rstrip()

    def _name(self, found: re.Match[str]) -> str:
        return self._webhook.plain(self._names.get(Address(found[0])) or f"player {found[0][-4:]}")


def _asked_to_wait(response: httpx.Response) -> float:
    headers = response.headers
    exhausted = headers.get("x-ratelimit-remaining") == "0"
    with suppress(ValueError):
        return float(
            headers.get("retry-after") or (exhausted and headers.get("x-ratelimit-reset-after")) or 0
        )
    return 0.0
