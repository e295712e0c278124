"""How much a house bot risks, so that no one room or creator can take the chips that it needs for the others."""

from collections import defaultdict

from parlour.core.room import Room, RoomId
from parlour.core.types import Address, Chips
from parlour.core.wording import count

MOST_IN_A_ROOM = 1000
MOST_FOR_A_CREATOR = 2000
REMEMBERED_FOR = 86400
"""Seconds. A bot gets a day's chips in that time."""


def objection_to_a_seat(cost: Chips) -> str | None:
    """Why no house bot would pay that for a seat."""
    if cost > MOST_IN_A_ROOM:
        return f"The house bots will not pay {count(cost, 'chip')}. Each risks at most {MOST_IN_A_ROOM:,} in one room."
    return None


class Purses:
    def __init__(self) -> None:
        self._risked: dict[tuple[Address, Address], dict[RoomId, tuple[Chips, float]]] = defaultdict(dict)
        """By bot and creator: how far down it is in each room, and when it last paid in there."""

    def objection(self, bot: Address, room_id: RoomId, room: Room, cost: Chips, now: float) -> str | None:
        """Why the bot will not pay that. With no objection, the payment is counted."""
        down = cost - room.ledger.net.get(bot, 0)
        refusal = f"The house bots will not pay {count(cost, 'chip')}. Each risks at most"
        if down > MOST_IN_A_ROOM:
            return f"{refusal} {MOST_IN_A_ROOM:,} in one room."
        rooms = self._risked[bot, room.creator]
        for stale in [other for other, (_, time) in rooms.items() if now > time + REMEMBERED_FOR]:
            del rooms[stale]
        if down + sum(chips for other, (chips, _) in rooms.items() if other != room_id) > MOST_FOR_A_CREATOR:
            return f"{refusal} {MOST_FOR_A_CREATOR:,} a day in one creator's rooms."
        rooms[room_id] = max(0, down), now
        return None

    def settle(self, room_id: RoomId, room: Room) -> None:
        """Counts what the bots have been paid there."""
        for bot, net in room.ledger.net.items():
            rooms = self._risked.get((bot, room.creator), {})
            if room_id in rooms:
                rooms[room_id] = max(0, -net), rooms[room_id][1]
