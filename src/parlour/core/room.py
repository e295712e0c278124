"""What a table, a tank game and a match have in common."""

import pickle
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

from parlour.core.errors import NothingToClaim
from parlour.core.seal_state import Seals
from parlour.core.types import NEWEST, Address, Chips


class RoomId(NamedTuple):
    """Names a room in its arcade. As text it is `pots/1`, which is also the topic of its records."""

    game: str
    id: int

    def __str__(self) -> str:
        return f"{self.game}/{self.id}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch("([a-z0-9]+)/(0|[1-9][0-9]{0,18})", text)
        return cls(found[1], int(found[2])) if found else None


@dataclass
class Ledger:
    """Who paid and was paid. What the creator put in at the opening is left out of `net`."""

    opening: Chips = 0
    net: dict[Address, Chips] = field(default_factory=dict)
    """The chips that each player has received, less those that they paid."""
    owed: dict[Address, Chips] = field(default_factory=dict)
    reasons: dict[Address, list[str]] = field(default_factory=dict)
    """What each debt is for, in words that follow "for"."""

    @property
    def held(self) -> Chips:
        """The chips that the room holds."""
        return self.opening - sum(self.net.values())

    def with_everyone(self, owed: dict[Address, Chips]) -> dict[Address, Chips]:
        """The debts, with a 0 for each other player who has paid or been paid."""
        return dict.fromkeys(self.net, 0) | owed

    def take(self, player: Address, amount: Chips) -> None:
        """Notes that a player has paid in."""
        self.net[player] = self.net.get(player, 0) - amount

    def pay(self, player: Address, amount: Chips) -> None:
        self.take(player, -amount)

    def owe(self, player: Address, amount: Chips, reason: str = "your winnings") -> None:
        """Notes that a player may claim that much more."""
        if amount:
            self.owed[player] = self.owed.get(player, 0) + amount
            if reason not in self.reasons.setdefault(player, []):
                self.reasons[player].append(reason)

    def pay_owed(self, player: Address) -> Chips:
        """Pays a player all that they are owed, or raises `NothingToClaim`."""
        if player not in self.owed:
            raise NothingToClaim
        amount = self.owed.pop(player)
        self.reasons.pop(player, None)
        self.pay(player, amount)
        return amount


@dataclass(kw_only=True)
class Room:
    """One table, game or match. Each game's rules extend it with their own state."""

    id: int
    """Its number."""
    creator: Address
    """Who opened it."""
    settings: Any
    """The `Settings` that it was opened with."""
    ledger: Ledger = field(default_factory=Ledger)
    """Who paid, was paid and is owed."""
    edition: int = NEWEST
    """The edition of the rules that it was opened under."""
    seals: Seals | None = None
    """The round of sealed moves, in a room that has them."""

    def copy(self) -> Self:
        """A copy on which moves can be tried."""
        copied: Self = pickle.loads(pickle.dumps(self))  # Several times faster than `deepcopy`.
        return copied


R = TypeVar("R", bound=Room)
