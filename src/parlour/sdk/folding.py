"""A room is the fold of its logs through the rules."""

import threading
from typing import Any, Protocol

from parlour.chain.abi import artifact
from parlour.chain.deployment import Deployment
from parlour.chain.logs import LogReader
from parlour.chain.rpc import Rpc
from parlour.core.errors import NoSuchRoom
from parlour.core.game import Game
from parlour.core.moves import Event, Move, Opening
from parlour.core.strategy import R
from parlour.core.types import Json, words

Step = Opening | Move


class Rooms(Protocol):
    def room(self, game: Game[R], id: int) -> R:
        """A copy of the room, as of the chain's latest block."""


def no_such_room(game: Game[Any], id: int) -> NoSuchRoom:
    return NoSuchRoom(f"There is no {game.noun} {id}. `parlour {game.name} list` shows those that there are.")


def read_step(game: Game[Any], contract: str, log: Json) -> Step | None:
    decoded = artifact(contract).decode_log(log)
    if decoded is None or "id" not in decoded[1]:
        return None
    return game.read(Event(*decoded, int(log["blockTimestamp"], 16)))


class ChainRooms:
    """Reads rooms from a node alone, so that nobody has to trust an arcade, or to have one."""

    def __init__(self, rpc: Rpc, deployment: Deployment) -> None:
        self._rpc = rpc
        self._deployment = deployment
        self._folded: dict[tuple[str, int], tuple[Any, int]] = {}
        self._lock = threading.Lock()

    def room(self, game: Game[R], id: int) -> R:
        with self._lock:
            room, block = self._folded.pop((game.name, id), (None, self._deployment.first_block - 1))
            head = max(block, int(self._rpc.request("eth_blockNumber"), 16))
            for step in self.steps(game, id, block + 1, head):
                if isinstance(step, Opening):
                    room = game.open(id, step)
                else:
                    game.play(room, step)
            if room is None:
                raise no_such_room(game, id)
            self._folded[game.name, id] = room, head
            copied: R = room.copy()
            return copied

    def steps(self, game: Game[Any], id: int, first: int, last: int) -> list[Step]:
        if not 0 < id < 2**256:
            return []
        names = {self._deployment.contracts[name].lower(): name for name in game.contracts}
        reader = LogReader(self._rpc, {"address": list(names), "topics": [None, "0x" + words(id).hex()]})
        logs = [log for span in reader.read(first, last) for log in span.logs]
        return [step for log in logs if (step := read_step(game, names[log["address"].lower()], log))]
