"""Sends what is due. Anyone could, so it is a convenience and holds no power."""

import time
from collections.abc import Callable

from parlour.arcade.entry import Entry
from parlour.arcade.index import Index
from parlour.core.errors import NoDrawYet, Refusal
from parlour.core.game import House
from parlour.core.moves import Action
from parlour.core.types import Address
from parlour.sdk.account import Account

RETRY_AFTER = 30.0


class Keeper:
    def __init__(self, account: Account, index: Index, house: Callable[[Entry], House]) -> None:
        self._account = account
        self._index = index
        self._house = house
        self._seen: dict[str, tuple[object, float]] = {}

    def work(self) -> None:
        for entry in self._index.all_entries():
            now = self._account.connection.now()
            with self._index.lock:
                revision = entry.revision(now)
                seen, retry_at = self._seen.get(entry.topic, (None, 0.0))
                if seen is revision and time.monotonic() < retry_at:
                    continue
                room = entry.room.copy()
            chores = entry.game.chores(room, now, self._house(entry))
            pause = min(
                (self._send(entry, player, action) for player, action in chores), default=float("inf")
            )
            self._seen[entry.topic] = revision, time.monotonic() + pause

    def _send(self, entry: Entry, player: Address | None, action: Action) -> float:
        """Returns how long to leave the room if nothing changes it."""
        client = entry.game.client()(self._account, entry.id)
        client.player = player or client.player
        try:
            client.act(action)
        except NoDrawYet:
            return 0.0
        except Refusal:  # Somebody else did it first, or the token will not pay that player.
            pass
        return RETRY_AFTER
