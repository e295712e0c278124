"""What a room holds of its round of sealed moves."""

from dataclasses import dataclass, field

from parlour.core.moves import Action
from parlour.core.types import Address, Chips, Seconds


@dataclass
class Envelope:
    """One sealed move."""

    seal: bytes = b""
    lock: bytes = b""
    action: Action | None = None
    """What is inside, if this copy of the room knows."""


@dataclass
class Seals:
    """A room's round of sealed moves."""

    kind: type[Action]
    """The action that is sealed."""
    round: int = 0
    close: Seconds = 0
    """When sealing ends and opening begins."""
    deposit: Chips = 0
    """What each seal puts up, and forfeits if it does not open."""
    most: int = 1
    """How many seals one player may make."""
    limits: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The least and the most for each number in the action."""
    window: Seconds = 0
    unlocked: Seconds | None = None
    is_finished: bool = True
    unopened: dict[Address, list[Envelope]] = field(default_factory=dict)
    opened: dict[Address, list[Action]] = field(default_factory=dict)
    credit: dict[Address, Chips] = field(default_factory=dict)
    """Deposits that have come back. They are owed, and go towards the player's next seal if they are not claimed first."""

    @property
    def deposits(self) -> Chips:
        """The chips that stand behind unopened seals."""
        return self.deposit * sum(map(len, self.unopened.values()))

    def made_by(self, player: Address) -> list[Action]:
        """The player's unopened moves, as far as this copy of the room knows them."""
        return [each.action for each in self.unopened.get(player, ()) if each.action]
