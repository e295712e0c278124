"""Who may enter a room through this arcade. It never stops a player finishing a game, or claiming."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.chain.deployment import Contracts, Deployment
from parlour.core.errors import Refusal
from parlour.core.game.game import Game
from parlour.core.moves import Trait
from parlour.core.room import RoomId
from parlour.core.types import Address, checksum

BANNED = "The host has banned you from new rooms here. You can still finish your games and claim."
OLD_LINK = (
    "That invitation has been replaced, and is only for those who already play here. Ask for the new link."
)


class _Function(NamedTuple):
    game: str
    takes_a_seat: bool
    parameters: list[str]


class Doorkeeper:
    def __init__(
        self, deployment: Deployment, games: Mapping[str, Game[Any]], index: Index, records: RecordStore
    ) -> None:
        self._index = index
        self._records = records
        self._functions: dict[tuple[Address, bytes], _Function] = {}
        for game in games.values():
            joins = {
                kind.verb().replace("-", "_") for kind in game.rules.actions if Trait.JOINS in kind.traits
            }
            for edition in deployment.editions_of(game.name):
                for name, address in edition.contracts.items():
                    for selector, entry in Contracts.of(game, edition).artifact(name).by_selector().items():
                        parameters = [each["name"] for each in entry["inputs"]][:2]
                        if "player" in parameters:
                            takes_a_seat = entry["name"] in joins or entry["name"] == "create"
                            self._functions[address, selector] = _Function(
                                game.name, takes_a_seat, parameters
                            )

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
        function = self._functions.get((to, data[:4])) if to else None
        if function is None or len(data) < 4 + 2 * 32:
            return
        words = dict(zip(function.parameters, (data[4:36], data[36:68]), strict=False))
        room_id = RoomId(function.game, int.from_bytes(words["id"])) if "id" in words else None
        player = checksum("0x" + words["player"][-20:].hex())
        self.require_welcome(player, has_the_code, None if function.takes_a_seat else room_id)
