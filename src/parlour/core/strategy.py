"""The one interface between a bot and a game, live or simulated."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Generic

from parlour.core.errors import BadInput
from parlour.core.moves import Action, Note
from parlour.core.names import player_called
from parlour.core.room import R
from parlour.core.talk import Message, check_text
from parlour.core.types import Address, Json, Seconds

MOST_MESSAGES_IN_A_TURN = 5


@dataclass
class Requests:
    """What a strategy asked for in one turn, besides its action."""

    messages: list[tuple[str, Address | None]] = field(default_factory=list)
    sleep: float | None = None
    """The most seconds to sleep for."""


@dataclass(frozen=True)
class Turn(Generic[R]):
    """What a strategy is given each time that it may act."""

    room: R
    """The game as this player may see it. Read it; to try a move, play it on `room.copy()`."""
    me: Address
    """This player's address."""
    now: Seconds
    """The game's clock."""
    random: Random
    """Draw from this alone, and a seeded game repeats."""
    memory: Json
    """The strategy's own, kept from turn to turn of one game."""
    _legal: Callable[[R, Address, Seconds], Sequence[Action]]
    names: Mapping[Address, str] = field(default_factory=dict)
    """Each player's name, by address."""
    news: Sequence[Note] = ()
    """What has happened since this player's last turn. Each has a `kind`, a `text` and `data`."""
    messages: Sequence[Message] = ()
    """What others have said since then, to everyone or to this player."""
    _requests: Requests = field(default_factory=Requests)

    @cached_property
    def legal(self) -> Sequence[Action]:
        """Actions that the rules accept now. Where an amount is free, it holds a few telling ones."""
        return self._legal(self.room, self.me, self.now)

    def player(self, who: str) -> Address:
        """The address of a player who is given by name or by address, in any letter case."""
        return player_called(who, lambda: self.names)

    def say(self, text: str, to: str | None = None) -> None:
        """Writes to everyone or to one player. It is sent when the strategy returns, before its action."""
        check_text(text)
        if len(self._requests.messages) == MOST_MESSAGES_IN_A_TURN:
            raise BadInput(f"A strategy can send {MOST_MESSAGES_IN_A_TURN} messages in a turn.")
        self._requests.messages.append((text, None if to is None else self.player(to)))

    def sleep(self, seconds: float = math.inf) -> None:
        """Asks not to be called until there is news, a message or a change in `legal`, or `seconds` have passed."""
        self._requests.sleep = float(seconds)


Strategy = Callable[[Turn[R]], Action | None]
"""Returns an action, or `None` to wait."""


@dataclass(frozen=True)
class Nap:
    until: float
    legal: Sequence[Action]

    def is_over(self, turn: Turn[R]) -> bool:
        return bool(turn.news or turn.messages) or turn.now >= self.until or turn.legal != self.legal


def nap_after(turn: Turn[R]) -> Nap | None:
    seconds = turn._requests.sleep
    return None if seconds is None else Nap(turn.now + seconds, turn.legal)


def random_play(turn: Turn[R]) -> Action | None:
    return turn.random.choice(turn.legal) if turn.legal else None
