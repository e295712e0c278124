"""News for a chat. Each outlet is posted to from its own thread, so none can slow a game."""

import logging
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from parlour.arcade.notices.outlets import Gone, Outlet
from parlour.arcade.records.store import RecordStore
from parlour.core.room import RoomId
from parlour.core.types import ADDRESS, Address, Json, Seconds

log = logging.getLogger("parlour")

BACKLOG = 200
LONGEST = 2000
"""Discord's limit for a message. Slack's is higher."""
PAUSE = 2.0
"""Slack takes a message a second, and Discord about 30 a minute."""


class Links(NamedTuple):
    origin: str
    hold_the_invite: bool = False


class News:
    def __init__(
        self,
        outlet: Outlet,
        links: Links,
        records: RecordStore,
        name_of_room: Callable[[RoomId], str],
        since: Seconds,
    ) -> None:
        self._outlet = outlet
        self._links = links
        self._records = records
        self._name_of_room = name_of_room
        self._since = since
        self._heard: deque[tuple[RoomId, str, str | None]] = deque(maxlen=BACKLOG)
        self._unsent = ""
        self._mentioned: list[str] = []
        self._next_post = 0.0
        self.alarm = threading.Event()

    def hear(self, room_id: RoomId, note: Json) -> None:
        if (note["headline"] or note["kind"] == "open") and note["time"] >= self._since:
            self._heard.append((room_id, note["text"], None))
            self.alarm.set()

    def mention(self, room_id: RoomId, sentence: str, user: str) -> None:
        self._heard.append((room_id, sentence, user))
        self.alarm.set()

    def work(self) -> float | None:
        if time.monotonic() >= self._next_post:
            if not self._unsent:
                self._gather()
            if not self._unsent:
                return None
            self._post()
        return self._next_post - time.monotonic()

    def _post(self) -> None:
        try:
            is_done, wait = self._outlet.post(self._unsent.rstrip(), self._mentioned)
        except Gone as gone:
            log.warning("%s", gone)
            is_done, wait = True, float("inf")
        self._next_post = time.monotonic() + max(PAUSE, wait)
        if is_done:
            self._unsent, self._mentioned = "", []

    def _gather(self) -> None:
        """Makes the next message from as much news as fits, under a line with a link for each room."""
        last = None
        while self._heard:
            room_id, sentence, user = heard = self._heard.popleft()
            if str(room_id) in self._records.orders.hidden_rooms:
                continue
            line = (f"<@{user}> " if user else "") + ADDRESS.sub(self._name, sentence) + ".\n"
            if room_id != last:
                line = f"{self._outlet.plain(self._name_of_room(room_id))}: {self._link_to(room_id)}\n{line}"
            if self._unsent and len((self._unsent + line).encode("utf-16-le")) > 2 * LONGEST:
                self._heard.appendleft(heard)
                return
            self._unsent, last = self._unsent + line, room_id
            if user and user not in self._mentioned:
                self._mentioned.append(user)

    def _link_to(self, room_id: RoomId) -> str:
        link, invite = f"{self._links.origin}/{room_id}", self._records.orders.invite
        if not invite:
            return link
        return (
            f"{link}?invite={invite}"
            if self._links.hold_the_invite
            else f"{link} (for those who have been invited)"
        )

    def _name(self, found: re.Match[str]) -> str:
        player = Address(found[0])
        name = None if player in self._records.orders.banned else self._records.names.get(player)
        return self._outlet.plain(name or f"player {player[-4:]}")
