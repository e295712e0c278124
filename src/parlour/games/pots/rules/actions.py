"""What can be done at a table."""

from dataclasses import dataclass

from parlour.core.seals import Open, Unlock
from parlour.kit import Action, Chips, Trait, option

POT = "1 Lowest, 2 Even, 3 Median, 4 Odd or 5 Highest."


@dataclass(frozen=True)
class Allocate(Action):
    """Stake chips on a pot. At a sealed table nobody sees the bid until the round closes."""

    traits = Trait.BARRED_BY_A_BAN
    pot: int = option(help=POT)
    amount: Chips = option(help="Chips, from the minimum bid to twice that.")


@dataclass(frozen=True)
class Reallocate(Action):
    """Move your whole stake to another pot, for a fee."""

    from_: int = option(help="The pot that holds your stake.")
    to: int = option(help=POT)


@dataclass(frozen=True)
class Fund(Action):
    """Add chips to the next round's pool."""

    traits = Trait.BARRED_BY_A_BAN
    amount: Chips = option(help="Chips.")


@dataclass(frozen=True)
class Settle(Action):
    """End a round whose time is up, and start the next."""


@dataclass(frozen=True)
class Claim(Action):
    """Collect your winnings."""

    traits = Trait.CLAIMS

    rounds: tuple[int, ...] | None = option(None, help="The rounds to claim. By default, all.")


@dataclass(frozen=True)
class Collect(Action):
    """Pay the winning fees to the table's treasury. After the last round, pay out the pool too."""


@dataclass(frozen=True)
class Begin(Action):
    """As the creator of a table that has yet to start, start it now."""

    since_edition = 3


@dataclass(frozen=True)
class Stop(Action):
    """As the creator of a table that may be stopped, make this round the last."""

    traits = Trait.STOPS
    since_edition = 3


ACTIONS = (Allocate, Reallocate, Fund, Settle, Claim, Collect, Begin, Stop, Open, Unlock)
