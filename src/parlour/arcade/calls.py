"""Reading whom and which room a call to one of the games is about."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from parlour.chain.deployment import Contracts, Deployment
from parlour.core.game.game import Game
from parlour.core.moves import Trait
from parlour.core.room import RoomId
from parlour.core.types import Address, checksum


class GameCall(NamedTuple):
    player: Address
    room_id: RoomId | None
    is_barred_by_a_ban: bool
    """It opens or joins a room, puts up a new stake, or holds up others."""


class _Function(NamedTuple):
    game: str
    is_barred_by_a_ban: bool
    parameters: list[str]


class GameCalls:
    def __init__(self, deployment: Deployment, games: Mapping[str, Game[Any]]) -> None:
        self._functions: dict[tuple[Address, bytes], _Function] = {}
        for game in games.values():
            barred = {"create"} | {
                kind.verb().replace("-", "_")
                for kind in game.rules.actions
                if kind.traits & (Trait.JOINS | Trait.BARRED_BY_A_BAN)
            }
            for edition in deployment.editions_of(game.name):
                for name, address in edition.contracts.items():
                    for selector, entry in Contracts.of(game, edition).artifact(name).by_selector().items():
                        parameters = [each["name"] for each in entry["inputs"]][:2]
                        if "player" in parameters:
                            self._functions[address, selector] = _Function(
                                game.name, entry["name"] in barred, parameters
                            )

    def read(self, to: Address | None, data: bytes) -> GameCall | None:
        """Whom and which room a call is about, or `None` if it names no player."""
        function = self._functions.get((to, data[:4])) if to else None
        if function is None or len(data) < 4 + 2 * 32:
            return None
        words = dict(zip(function.parameters, (data[4:36], data[36:68]), strict=False))
        room_id = RoomId(function.game, int.from_bytes(words["id"])) if "id" in words else None
        return GameCall(checksum("0x" + words["player"][-20:].hex()), room_id, function.is_barred_by_a_ban)
