"""What a table, a tank game and a match have in common."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from parlour.core.errors import NothingToClaim
from parlour.core.types import Address, Chips, Json


@dataclass
class Ledger:
    """Who paid and was paid. What the creator put in at the opening is left out of `net`."""

    opening: Chips = 0
    net: dict[Address, Chips] = field(default_factory=dict)
    owed: dict[Address, Chips] = field(default_factory=dict)

    @property
    def held(self) -> Chips:
        return self.opening - sum(self.net.values())

    def view(self, owed: Mapping[Address, Chips] | None = None) -> Json:
        """`owed` is for a game that works its debts out, and keeps no list of them."""
        return {
            "owed": dict.fromkeys(self.net, 0) | dict(self.owed if owed is None else owed),
            "net": dict(self.net),
        }

    def take(self, player: Address, amount: Chips) -> None:
        self.net[player] = self.net.get(player, 0) - amount

    def pay(self, player: Address, amount: Chips) -> None:
        self.take(player, -amount)

    def owe(self, player: Address, amount: Chips) -> None:
        if amount:
            self.owed[player] = self.owed.get(player, 0) + amount

    def pay_owed(self, player: Address) -> Chips:
        if player not in self.owed:
            raise NothingToClaim
        amount = self.owed.pop(player)
        self.pay(player, amount)
        return amount


@dataclass(kw_only=True)
class Room:
    """One table, game or match. Each game's rules extend it with their own state."""

    id: int
    creator: Address
    settings: Any
    ledger: Ledger = field(default_factory=Ledger)

    def copy(self) -> Self:
        copied: Self = pickle.loads(pickle.dumps(self))  # Several times faster than `deepcopy`.
        return copied
