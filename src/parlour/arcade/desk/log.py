"""The desk's log, in sentences."""

from collections.abc import Mapping

from parlour.arcade.records.orders import Order, Orders
from parlour.core.names import stand_in_name
from parlour.core.types import Address, Json

FROM_A_FLAG = ("invite-flag", "open-flag")
"""The acts of `parlour up`, which it would only do again."""
_WITH_A_SECRET = ("invite", "invite-flag", "desk-secret")
_RENAMING = ("rename", "free", "expel")
_SENTENCES = {
    "rename": "Renamed {was} to {detail}",
    "free": "Freed the name of {was}, who became {detail}",
    "expel": "Banned {was}, hid their messages and titles, and renamed them {detail}",
    "restore-name": "Gave {name} back their own name",
    "mute": "Muted {name}",
    "unmute": "Unmuted {name}",
    "ban": "Banned {name}",
    "unban": "Unbanned {name}",
    "hide-messages": "Hid the messages and titles of {name}",
    "show-messages": "Showed the messages and titles of {name}",
    "hide-message": "Hid message {subject}",
    "show-message": "Showed message {subject}",
    "hide-room": "Took {subject} out of the lists",
    "show-room": "Put {subject} back in the lists",
    "notice": "Set the notice to “{detail}”",
    "invite": "Set a new invite code",
    "invite-flag": "Set the invite code with --invite",
    "open": "Opened the arcade to all",
    "open-flag": "Opened the arcade to all with --open",
    "desk-secret": "Changed the desk's secret",
    "backups": "Set the daily backups to {subject}",
    "undo": "Undid act {subject}",
}


def lines_of(orders: Orders, names: Mapping[Address, str]) -> list[Json]:
    """A line for each order, the latest first. None holds a code or a secret."""
    query = "SELECT player, number, body FROM records WHERE topic = 'arcade' AND kind = 'name'"
    chosen = {player: (number, name) for player, number, name in orders.database.rows(query)}
    given: dict[str, Order] = {}
    lines = []
    for order in orders.log():
        player, detail = Address(order.subject), "" if order.act in _WITH_A_SECRET else order.detail
        was = _name_before(order, chosen.get(player), given.get(player))
        name = names.get(player) or stand_in_name(player)
        text = _SENTENCES.get(order.act, order.act).format(
            was=was or "a member", name=name, subject=order.subject, detail=detail
        )
        is_undone = order.number in orders.undone
        lines.append(
            {"number": order.number, "time": order.time, "act": order.act, "subject": order.subject}
            | {"detail": detail, "text": text, "undone": is_undone}
            | {"can_undo": not is_undone and order.act not in FROM_A_FLAG}
        )
        if order.act in _RENAMING and not is_undone:
            given[player] = order
        if order.act == "restore-name" and not is_undone:
            given.pop(player, None)
    return lines[::-1]


def _name_before(order: Order, chosen: tuple[int, str] | None, given: Order | None) -> str | None:
    """What a player was called just before an order, unless they have since replaced that name's record."""
    if chosen is None or chosen[0] > order.last_record:
        return None
    return given.detail if given and chosen[0] <= given.last_record else chosen[1]
