"""News for a chat: the games' headlines, and a mention for each player who has asked for them."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from parlour.arcade.notices.carriers import Message
from parlour.arcade.notices.letters import WRITTEN_TO
from parlour.arcade.notices.mentions import Mentions
from parlour.arcade.notices.outbox import Destination, Letter
from parlour.arcade.notices.outlets import Outlet
from parlour.arcade.records.store import RecordStore
from parlour.core.room import RoomId
from parlour.core.types import ADDRESS, Address

PAUSE = 2.0
"""Slack takes a message a second, and Discord about 30 a minute."""


class Links(NamedTuple):
    """How the news links to rooms."""

    origin: str
    hold_the_invite: bool = False


class News:
    """The carrier for one outlet."""

    def __init__(
        self,
        outlet: Outlet,
        links: Links,
        records: RecordStore,
        name_of_room: Callable[[RoomId], str],
        mentions: Mentions | None,
        is_looking: Callable[[Address], bool],
    ) -> None:
        self._outlet = outlet
        self._links = links
        self._records = records
        self._name_of_room = name_of_room
        self._mentions = mentions
        self._is_looking = is_looking
        self._destination = Destination(outlet.name)
        self.pause = self.gathers_for = PAUSE

    def destinations_of(self, letter: Letter) -> list[Destination]:
        return [self._destination] if letter.player is None or self._user_for(letter) else []

    def serves(self, destination: Destination) -> bool:
        return destination == self._destination

    def compose(self, destination: Destination, letters: Mapping[int, Letter]) -> Message:
        """As much news as fits, under a line with a link for each room."""
        numbers: list[int] = []
        told: list[Letter] = []
        text = ""
        for number, letter in letters.items():
            if self._is_wanted(letter, told):
                lines = self._line_for(letter)
                if not told or told[-1].room_id != letter.room_id:
                    title = self._outlet.plain(self._name_of_room(letter.room_id))
                    lines = f"{title}: {self._link_to(letter.room_id)}\n{lines}"
                if text and len((text + lines).encode("utf-16-le")) > 2 * self._outlet.longest:
                    break
                text += lines
                told.append(letter)
            numbers.append(number)
        return Message(numbers, text.rstrip(), told)

    def send(self, destination: Destination, message: Message) -> float:
        users = [user for letter in message.letters if (user := self._user_for(letter))]
        return self._outlet.post(message.text, list(dict.fromkeys(users)))

    def _is_wanted(self, letter: Letter, told: list[Letter]) -> bool:
        if str(letter.room_id) in self._records.orders.hidden_rooms:
            return False
        if letter.player is None:
            return True
        line = self._line_for(letter)
        is_told = any(each.room_id == letter.room_id and self._line_for(each) == line for each in told)
        return bool(self._user_for(letter)) and not is_told and not self._is_looking(letter.player)

    def _user_for(self, letter: Letter) -> str:
        return self._mentions.user_of(letter.player) if self._mentions and letter.player else ""

    def _line_for(self, letter: Letter) -> str:
        """A letter's line. The chat is public, so it is not told who wrote to a player."""
        sentence = "You have a private message" if letter.label == WRITTEN_TO else letter.text
        mention = f"<@{user}> " if (user := self._user_for(letter)) else ""
        return f"{mention}{ADDRESS.sub(self._name, sentence)}.\n"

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
