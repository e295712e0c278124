"""What can be done in a tank game."""

import re
from dataclasses import dataclass

from parlour.core.typed import read_moment, read_number, read_numbers
from parlour.games.tanks.rules import guests as guest_list
from parlour.kit import Action, Address, BadInput, Cell, Chips, Json, Seconds, Trait, option

TARGET = "A player's name or address, or their tank's number."
UNTIL = "The last epoch in which it holds."
_EXAMPLE = "move 3,4 3,5; shoot ann 2"
TREATY = "The treaty's number."


def _read_path(typed: str) -> list[list[int]]:
    flat = read_numbers(typed)
    if len(flat) % 2:
        raise BadInput(f"{typed!r} is not a path. Give two numbers for each cell, such as '3,4 3,5'.")
    return [flat[n : n + 2] for n in range(0, len(flat), 2)]


def _read_goods(typed: str) -> Json:
    if found := re.fullmatch(r"\s*(\d{1,9})\s*(point|heart)s?\s*", typed.lower()):
        return {f"{found[2]}s": int(found[1])}
    raise BadInput(f"{typed!r} is not half of a trade, such as '2 points' or '1 heart'.")


@dataclass(frozen=True)
class Join(Action):
    """Take a seat, and pay the entry fee."""

    traits = Trait.JOINS

    guests: tuple[Address, ...] | None = option(
        None, help="The guest list's file, if the arcade does not have it.", read_file=guest_list.parse
    )


@dataclass(frozen=True)
class Leave(Action):
    """Give up your seat in the lobby, and get the fee back."""


@dataclass(frozen=True)
class Remove(Action):
    """As the creator, take a player's seat away."""

    target: Address = option(help=TARGET)


@dataclass(frozen=True)
class Donate(Action):
    """Add chips to the prize."""

    traits = Trait.BARRED_BY_A_BAN
    amount: Chips = option(help="Chips.")


@dataclass(frozen=True)
class Begin(Action):
    """As the creator, close the lobby before it is full."""

    traits = Trait.BEGINS


@dataclass(frozen=True)
class Stop(Action):
    """As the creator of a game that may be stopped, end it now."""

    traits = Trait.STOPS
    since_edition = 3


@dataclass(frozen=True)
class Cancel(Action):
    """As the creator, call the game off while its lobby is open. Everyone is owed what they paid."""

    since_edition = 2


@dataclass(frozen=True)
class Start(Action):
    """Place the tanks, once the lobby has closed."""


@dataclass(frozen=True)
class Spawn(Action):
    """Put a heart that is due on the board."""


@dataclass(frozen=True)
class Move(Action):
    """Step through neighbouring cells, for a point each."""

    path: tuple[Cell, ...] = option(help="Up to 32 cells to step on, such as '3,4 3,5'.", read=_read_path)


@dataclass(frozen=True)
class Shoot(Action):
    """Take hearts from a tank in range, for a point each."""

    target: Address = option(help=TARGET)
    shots: int = option(1, help="How many.")
    forfeit: Chips | None = option(0, help="The largest bond that you will give up by breaking a pact.")


@dataclass(frozen=True)
class Give(Action):
    """Give points or hearts to a tank in range. Hearts revive a dead one."""

    target: Address = option(help=TARGET)
    points: int = option(0, help="Points to give.")
    hearts: int = option(0, help="Hearts to give.")


@dataclass(frozen=True)
class BuyHeart(Action):
    """Buy one heart with points."""


@dataclass(frozen=True)
class Upgrade(Action):
    """Buy one more cell of range with points."""


Order = Move | Shoot | Give | BuyHeart | Upgrade
"""What can be sent together."""


def _read_orders(typed: str) -> list[Json]:
    orders: list[Json] = []
    for part in filter(str.strip, typed.split(";")):
        match part.split():
            case ["move", *cells]:
                orders.append({"do": "move", "path": _read_path(" ".join(cells))})
            case ["shoot", *name, shots] if name and shots.isdecimal():
                orders.append({"do": "shoot", "target": " ".join(name), "shots": read_number(shots)})
            case ["shoot", *name] if name:
                orders.append({"do": "shoot", "target": " ".join(name)})
            case ["give", *name, amount, unit] if name:
                orders.append({"do": "give", "target": " ".join(name)} | _read_goods(f"{amount} {unit}"))
            case ["buy-heart" | "upgrade" as verb]:
                orders.append({"do": verb})
            case _:
                raise BadInput(
                    f"{part.strip()!r} is none of: {_EXAMPLE}; give bob 1 heart; buy-heart; upgrade."
                )
    return orders


@dataclass(frozen=True)
class ActTogether(Action):
    """Up to 8 moves, shots, gifts and purchases in one transaction: all of them or none."""

    since_edition = 2

    actions: tuple[Order, ...] = option(help=f"Such as '{_EXAMPLE}'.", read=_read_orders)


@dataclass(frozen=True)
class Resign(Action):
    """Leave the game for good, with no vote and no revival."""

    since_edition = 2


@dataclass(frozen=True)
class Pause(Action):
    """Ask for a pause, which holds once every tank has. A timekeeper who does not play pauses at once."""

    traits = Trait.BARRED_BY_A_BAN
    since_edition = 2
    until: Seconds = option(
        help="The chain's time at which it goes on, or a time from now, such as +8h.", read=read_moment
    )


@dataclass(frozen=True)
class Resume(Action):
    """Ask to end a pause. The game goes on once every tank has."""

    since_edition = 3


@dataclass(frozen=True)
class CheckIn(Action):
    """Show that you are not absent, at no cost. So does any other action."""

    since_edition = 3


@dataclass(frozen=True)
class Vote(Action):
    """As one of the dead, vote to deny a tank its next point."""

    target: Address = option(help=TARGET)


@dataclass(frozen=True)
class Claim(Action):
    """Collect your prize, refunds and released chips."""

    traits = Trait.CLAIMS


@dataclass(frozen=True)
class OfferPact(Action):
    """Offer that neither of you shoots the other."""

    traits = Trait.BARRED_BY_A_BAN
    target: Address = option(help=TARGET)
    until: int = option(help=UNTIL)
    bond: Chips = option(0, help="Chips from each. With a bond a shot is possible, and forfeits it.")


@dataclass(frozen=True)
class Goods:
    """Half of a trade: points or hearts."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012
    points: int = 0
    hearts: int = 0


@dataclass(frozen=True)
class OfferTrade(Action):
    """Offer points or hearts, for points or hearts."""

    target: Address = option(help=TARGET)
    until: int = option(help=UNTIL)
    gives: Goods = option(help="Such as '1 heart'.", read=_read_goods)
    asks: Goods = option(help="Such as '2 points'.", read=_read_goods)


@dataclass(frozen=True)
class PostBounty(Action):
    """Put chips on a tank's head."""

    traits = Trait.BARRED_BY_A_BAN
    target: Address = option(help=TARGET)
    until: int = option(help=UNTIL)
    amount: Chips = option(help="Chips.")


@dataclass(frozen=True)
class Accept(Action):
    """Accept a pact or a trade."""

    treaty: int = option(help=TREATY)


@dataclass(frozen=True)
class Decline(Action):
    """Turn down a pact or a trade."""

    since_edition = 3
    treaty: int = option(help=TREATY)


@dataclass(frozen=True)
class Withdraw(Action):
    """Take back your offer, or leave a pact."""

    treaty: int = option(help=TREATY)


@dataclass(frozen=True)
class Release(Action):
    """Free the chips of a treaty that has ended."""

    treaty: int = option(help=TREATY)


@dataclass(frozen=True)
class SignTruce(Action):
    """Agree to end the game and share the prize."""


@dataclass(frozen=True)
class LeaveTruce(Action):
    """Under fair play, take back your signature on the truce."""

    since_edition = 2


@dataclass(frozen=True)
class ConfirmTruce(Action):
    """End a game whose truce only absent tanks have not signed. An arcade does this by itself."""

    since_edition = 3


@dataclass(frozen=True)
class Bluff(Action):
    """In a secret game, make a gift of nothing, which looks like any other."""


@dataclass(frozen=True)
class Surrender(Action):
    """In a secret game, pass your dead tank's sealed points to its killer."""

    traits = Trait.NEEDS_SECRET | Trait.AUTOMATIC


@dataclass(frozen=True)
class Transfer(Action):
    """All that the chain shows of a secret gift, a bluff or a withdrawal. Nobody types this."""

    deposit: int
    withdraw: int
    slots: tuple[Address, ...]


TREATY_ACTIONS = (
    *(OfferPact, OfferTrade, PostBounty, Accept, Decline, Withdraw, Release),
    *(SignTruce, LeaveTruce, ConfirmTruce, CheckIn, Resume),
)
ACTIONS = (
    *(Join, Leave, Remove, Donate, Begin, Start, Spawn, Claim),
    *(Move, Shoot, Give, BuyHeart, Upgrade, Vote),
    *TREATY_ACTIONS,
    *(Bluff, Surrender),
    *(ActTogether, Resign, Cancel, Stop, Pause),
)
