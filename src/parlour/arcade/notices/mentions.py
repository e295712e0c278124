"""For a player whom push cannot reach: being mentioned in the news."""

import re
from collections.abc import Callable

from parlour.arcade.notices.news import News
from parlour.arcade.notices.notices import WRITTEN_TO, Burst, Notices
from parlour.arcade.records.store import RecordStore
from parlour.core.errors import BadInput
from parlour.core.records import ARCADE, Record, RecordKind
from parlour.core.types import Address

MENTION = "mention"
"""Its body is the player's id in the chat, or nothing."""


class Mentions:
    def __init__(
        self,
        news: News,
        is_discord: bool,
        records: RecordStore,
        notices: Notices,
        is_looking: Callable[[Address], bool],
    ) -> None:
        self.service = "Discord" if is_discord else "Slack"
        self._form = r"\d{15,21}" if is_discord else "[UW][A-Z0-9]{6,20}"
        self._news = news
        self._notices = notices
        self._is_looking = is_looking
        self.users: dict[Address, str] = {}
        records.own_kinds[MENTION] = RecordKind(self._check, private=True)
        for record in records.find(ARCADE, MENTION):
            self._hear_record(record)
        records.on_record.append(self._hear_record)
        notices.on_burst.append(self._hear_burst)

    def _check(self, room: object, record: Record) -> None:
        if record.body and not re.fullmatch(self._form, record.body, re.ASCII):
            raise BadInput(
                f"That is not a {self.service} user id. Copy it from your profile there: it is not your name."
            )

    def _hear_record(self, record: Record) -> None:
        if record.kind == MENTION:
            self.users[record.player] = record.body
            self._notices.listeners.add(record.player)

    def _hear_burst(self, burst: Burst) -> None:
        """Mentions a player in the chat. That is public, so it is not told who wrote to them."""
        if (user := self.users.get(burst.player)) and not self._is_looking(burst.player):
            texts = [
                "You have a private message" if item.label == WRITTEN_TO else item.text
                for item in burst.items
            ]
            self._news.mention(burst.room_id, ". ".join(list(dict.fromkeys(texts))[-3:]), user)
