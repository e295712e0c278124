"""Who may enter a room through this arcade. It never stops a player finishing a game, or claiming."""

from collections.abc import Mapping
from typing import Any

from parlour.arcade.calls import GameCalls
from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.chain.deployment import Deployment
from parlour.core.errors import Refusal
from parlour.core.game.game import Game
from parlour.core.room import RoomId
from parlour.core.types import Address

BANNED = "The host has banned you from new rooms here. You can still finish your games and claim."
OLD_LINK = (
    "That invitation has been replaced, and is only for those who already play here. Ask for the new link."
)


class Doorkeeper:
    def __init__(
        self, deployment: Deployment, games: Mapping[str, Game[Any]], index: Index, records: RecordStore
    ) -> None:
        self._index = index
        self._records = records
        self._calls = GameCalls(deployment, games)

    def is_member(self, player: Address) -> bool:
        return player in self._records.names or self._index.queries.has_a_part(player)

    def require_invited(self, player: Address, has_the_code: bool) -> None:
        if not has_the_code and not self.is_member(player):
            raise Refusal(OLD_LINK)

    def require_welcome(self, player: Address, has_the_code: bool, room_id: RoomId | None = None) -> None:
        """To act in that room or, with none, to open one or take a seat."""
        self.require_invited(player, has_the_code)
        if player in self._records.orders.banned and not (
            room_id and self._index.queries.has_a_part(player, room_id)
        ):
            raise Refusal(BANNED)

    def check_call(self, to: Address | None, data: bytes, has_the_code: bool) -> None:
        """It goes by the call's `player`, so a session key changes nothing."""
        if call := self._calls.read(to, data):
            self.require_welcome(call.player, has_the_code, None if call.takes_a_seat else call.room_id)
