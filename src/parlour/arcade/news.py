"""News for a Discord or Slack webhook. It is sent from its own thread, so a webhook never slows a game."""

import logging
import re
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx

from parlour.chain.rpc import http_client
from parlour.core.errors import BadInput, Unavailable
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import ADDRESS, Address, Json, Seconds

log = logging.getLogger("parlour")

BACKLOG = 200
LONGEST = 2000
"""Discord's limit for a message. Slack's is higher."""
PAUSE = 2.0
"""Slack takes a message a second, and Discord about 30 a minute."""
GONE_FOR_GOOD = (401, 403, 404, 410)
"""Both services ask that a webhook which answers with one of these is left alone."""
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
    def __init__(
        self,
        webhook: Webhook,
        link: str,
        games: Mapping[str, Game[Any]],
        names: Mapping[Address, str],
        since: Seconds,
    ) -> None:
        self._webhook = webhook
        self._link = link
        self._games = games
        self._names = names
        self._since = since
        self._http = http_client(webhook.url, timeout=10)
        self._heard: deque[tuple[RoomId, str]] = deque(maxlen=BACKLOG)
        self._unsent = ""
        self._next_post = 0.0

    def hear(self, room_id: RoomId, note: Json) -> None:
        if note["headline"] and note["time"] >= self._since:
            self._heard.append((room_id, note["text"]))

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
        if response.status_code in GONE_FOR_GOOD:
            log.warning("The webhook answered HTTP %s, so no more news is sent.", response.status_code)
            self._next_post = float("inf")

    def _gather(self) -> str:
        """As much as fits in one message, under a line with a link for each room."""
        text, last = "", None
        while self._heard:
            room_id, sentence = self._heard.popleft()
            line = ADDRESS.sub(self._name, sentence) + ".\n"
            if room_id != last:
                game = self._games[room_id.game]
                line = f"{game.title}, {game.noun} {room_id.id}: {self._link}/{room_id}\n{line}"
            if len((text + line).encode("utf-16-le")) > 2 * LONGEST:
                self._heard.appendleft((room_id, sentence))
                break
            text, last = text + line, room_id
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
