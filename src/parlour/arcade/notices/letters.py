"""The kinds of letter, and whether one is still true."""

from collections.abc import Mapping
from typing import Any

from parlour.arcade.index.index import Index
from parlour.arcade.notices.outbox import Letter
from parlour.arcade.records.messages import Messages
from parlour.core.errors import Diverged, NoSuchRoom
from parlour.core.game.game import Game
from parlour.core.types import DAY, WEEK
from parlour.core.wording import span

WRITTEN_TO, TURN, LATE, NEWS = "You are written to", "It is your turn", "It is nearly too late", "News"
NEWS_FOR = DAY
"""How long something that happened is worth telling."""
GIVEN_UP_AFTER = WEEK


def labels(games: Mapping[str, Game[Any]]) -> list[str]:
    """The kinds of notice that a player can turn off."""
    of_games = [notice.label for game in games.values() for notice in game.page.notices.values()]
    return list(dict.fromkeys([TURN, LATE, WRITTEN_TO, *of_games]))


class Truth:
    """Checks letters against the rooms and messages as they now stand."""

    def __init__(self, index: Index, messages: Messages, games: Mapping[str, Game[Any]]) -> None:
        self._index = index
        self._messages = messages
        self._games = games

    def as_it_stands(self, letter: Letter) -> Letter | None:
        """The letter with its deadline brought up to date, or `None` if it has stopped being true."""
        if self._index.now() - letter.time > GIVEN_UP_AFTER:
            return None
        try:
            if letter.label in (TURN, LATE):
                return self._while_awaited(letter)
            if letter.writer and letter.player:
                unread = self._messages.unread(str(letter.room_id), letter.player)
                return letter if letter.writer in unread else None
            return letter if self._its_note_holds(letter) else None
        except (NoSuchRoom, Diverged):
            return None

    def _while_awaited(self, letter: Letter) -> Letter | None:
        awaiting, now = self._index.awaiting(letter.room_id), self._index.now()
        deadline = awaiting.until if awaiting.is_final else None
        if letter.player not in awaiting.players or (deadline and deadline <= now):
            return None
        if letter.label == TURN:
            return letter._replace(until=deadline)
        if deadline and deadline == letter.until:
            return letter._replace(text=f"You have {span(deadline - now)} left")
        return None

    def _its_note_holds(self, letter: Letter) -> bool:
        now = self._index.now()
        if letter.note is None or now - letter.time > NEWS_FOR:
            return False
        notes = self._index.queries.notes(letter.room_id, before=letter.note + 1, limit=1)
        if not notes or (notes[0]["number"], notes[0]["text"]) != (
            letter.note,
            letter.text,
        ):  # A reorg undid it.
            return False
        notice = self._games[letter.room_id.game].page.notices.get(notes[0]["kind"])
        if notice is None or notice.holds is None:
            return True
        return notice.holds(self._index.snapshot(letter.room_id).room, notes[0]["data"], now)
