"""For a player whom push cannot reach: who has asked to be mentioned in the news."""

import re

from parlour.arcade.records.store import RecordStore
from parlour.core.errors import BadInput
from parlour.core.records import ARCADE, Record, RecordKind
from parlour.core.types import Address

MENTION = "mention"
"""The kind of record. Its body is the player's id in the chat, or nothing."""


class Mentions:
    def __init__(self, is_discord: bool, records: RecordStore) -> None:
        self.service = "Discord" if is_discord else "Slack"
        self._form = r"\d{15,21}" if is_discord else "[UW][A-Z0-9]{6,20}"
        self._records = records
        records.own_kinds[MENTION] = RecordKind(self._check, private=True)

    def user_of(self, player: Address) -> str:
        """The player's id in the chat, or an empty text."""
        return next((record.body for record in self._records.find(ARCADE, MENTION, player)), "")

    def _check(self, room: object, record: Record) -> None:
        if record.body and not re.fullmatch(self._form, record.body, re.ASCII):
            raise BadInput(
                f"That is not a {self.service} user id. Copy it from your profile there: it is not your name."
            )
