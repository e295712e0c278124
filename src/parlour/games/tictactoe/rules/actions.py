"""What can be done in a match."""

from dataclasses import dataclass
from typing import Literal

from parlour.core.crowd import Side
from parlour.games.tictactoe.rules import layout_files
from parlour.kit import Action, Address, Cell, Trait, option


@dataclass(frozen=True)
class Join(Action):
    """Take a seat. The first is X, and the second is O."""

    traits = Trait.JOINS


@dataclass(frozen=True)
class Leave(Action):
    """Give up your seat, before the other is taken."""

    since_edition = 3


@dataclass(frozen=True)
class Ready(Action):
    """As a player, say that you have seen enough bids. They close as soon as both players have."""

    since_edition = 3


@dataclass(frozen=True)
class Stop(Action):
    """As the creator of a match that may be stopped, end it now. Whoever leads wins."""

    traits = Trait.STOPS
    since_edition = 3


@dataclass(frozen=True)
class Play(Action):
    """Mark an empty cell, or press a covered one."""

    cell: Cell = option(help="The row and the column, from 0,0 at the top left.")


@dataclass(frozen=True)
class Propose(Action):
    """Stake chips on a layout for the next level."""

    traits = Trait.BARRED_BY_A_BAN
    layout: tuple[str, ...] | None = option(
        None, help="A file with the board's rows.", read=layout_files.parse, read_file=layout_files.parse
    )
    contract: Address | None = option(None, help="Instead, the address of a level contract that you wrote.")
    keeper: bool = option(
        True, help="Hand the openings to the arcade's keeper. Otherwise, stay online to reveal."
    )
    force: bool = option(False, help="Send it even if it is invalid, and lose the stake.")


@dataclass(frozen=True)
class Call(Action):
    """As the earlier of two bidders, call the toss."""

    side: Side = option(help="Even is heads.")


@dataclass(frozen=True)
class Vote(Action):
    """As a governor, vote for a proposal."""

    target: Address = option(help="The bidder's name or address.")


@dataclass(frozen=True)
class VoteForNone(Action):
    """As a governor who may refuse, vote for none of the proposals."""

    since_edition = 2


@dataclass(frozen=True)
class Reveal(Action):
    """Uncover the pressed cell of your level."""

    traits = Trait.NEEDS_SECRET

    content: Literal["star", "bomb"] | None = option(None, help="Only for a level contract that you wrote.")
    salt: str | None = option(None, help="Likewise: 0x and 64 hex digits.")


@dataclass(frozen=True)
class Advance(Action):
    """Move the match on from a deadline that has passed, or toss the coin."""


@dataclass(frozen=True)
class Claim(Action):
    """Collect your stakes and rewards."""

    traits = Trait.CLAIMS


@dataclass(frozen=True)
class Resign(Action):
    """As a player, give the match to the other."""

    since_edition = 2


@dataclass(frozen=True)
class Cancel(Action):
    """As the creator, call the match off before it has two players."""

    since_edition = 2


@dataclass(frozen=True)
class Examined(Action):
    """A proposal as the chain shows it: covered, and with the contract's verdict. Nobody types this."""

    cells: dict[Cell, str]
    hashes: tuple[bytes, ...]
    fault: int


ACTIONS = (
    *(Join, Leave, Play, Ready, Resign),
    *(Propose, Call, Reveal, Vote, VoteForNone),
    *(Advance, Claim, Cancel, Stop),
)
