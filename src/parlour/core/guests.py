"""A short guest list that a room keeps on the chain, as `guest_list.vy` does."""

from collections.abc import Sequence

from parlour.core.errors import BadSetting, NotAGuest
from parlour.core.types import Address

MOST_GUESTS = 64


def check_guests(guests: Sequence[Address]) -> None:
    if len(guests) > MOST_GUESTS:
        raise BadSetting(f"A guest list holds at most {MOST_GUESTS} guests, not {len(guests):,}.", "guests")


def is_welcome(guests: Sequence[Address], player: Address) -> bool:
    """Whether a player may take part. With no list, anyone may."""
    return not guests or player in guests


def require_a_guest(guests: Sequence[Address], player: Address) -> None:
    if not is_welcome(guests, player):
        raise NotAGuest
