"""Invite codes, and whether an arcade asks for one."""

import re
import secrets

from parlour.arcade.records.orders import Orders
from parlour.core.errors import BadInput


def check_code(code: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_-]{7,63}", code):
        raise BadInput("An invite code takes 8 to 64 letters, digits and hyphens, and starts with no hyphen.")


def new_code() -> str:
    return secrets.token_hex(8)


def follow_the_flags(orders: Orders, *, invite: str | None, opens: bool, is_exposed: bool) -> str | None:
    """Stores what `up` was told about who gets in. Returns what the host should know, if anything.

    A flag that is left out changes nothing. One that is the same as last time, as in a service's file, does
    not undo a code that was set at the desk since.
    """
    door = orders.door
    if invite and (invite != door.flag or not door.invite):
        orders.give("invite-flag", detail=invite)
    elif invite and invite != door.invite:
        return "The invite code was changed at the desk, so the one in --invite is no longer used."
    elif opens and door.flag != "--open":
        orders.give("open-flag")
    elif opens and door.invite:
        return "An invite code was set at the desk, and it stands in spite of --open. `parlour host open` drops it."
    elif is_exposed and not door.invite and not door.was_opened:
        orders.give("invite", detail=new_code())
        return (
            "Other machines can reach this arcade, so from now on it is by invitation. --open lets anyone in."
        )
    return None
