"""A room is the fold of its logs through the rules."""

import threading
import time
from typing import Any, Protocol, cast

from parlour.chain.abi import artifact
from parlour.chain.deployment import Deployment
from parlour.chain.logs import TRIES, Forked, LogReader, Mark, mark_at
from parlour.chain.rpc import Rpc
from parlour.core.errors import NoSuchRoom, Refusal, Unavailable
from parlour.core.game import Game
from parlour.core.moves import Event, Move, Opening
from parlour.core.strategy import R
from parlour.core.types import Json, words

Step = Opening | Move


class Rooms(Protocol):
    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        """A copy of the room as of the chain's latest block, which is `block` or a later one."""


def no_such_room(game: Game[Any], id: int) -> NoSuchRoom:
    return NoSuchRoom(f"There is no {game.noun} {id}. `parlour {game.name} list` shows those that there are.")


def read_step(game: Game[Any], contract: str, log: Json) -> Step | None:
    decoded = artifact(contract).decode_log(log)
    if decoded is None or "id" not in decoded[1]:
        return None
    return game.read(Event(*decoded, int(log["blockTimestamp"], 16)))


def _follow(game: Game[R], room: R, move: Move) -> None:
    """The chain has taken the move, so a refusal here must not pass for the chain's own."""
    try:
        game.play(room, move)
    except Refusal as refusal:
        raise Unavailable(
            f"The contract took a move in {game.noun} {room.id} that the rules refuse: {refusal} Please report this."
        ) from refusal


class ChainRooms:
    """Reads rooms from a node alone, so that nobody has to trust an arcade, or to have one."""

    def __init__(self, rpc: Rpc, deployment: Deployment) -> None:
        self._rpc = rpc
        self._deployment = deployment
        self._folded: dict[tuple[str, int], tuple[Any, Mark]] = {}
        self._lock = threading.Lock()

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        with self._lock:
            room, tip = self._folded.pop((game.name, id), (None, None))
            seen = max(block, tip.number if tip else 0)
            for tries_left in reversed(range(TRIES)):
                try:
                    steps = self.steps(game, id, tip, head := self._head(seen))
                    break
                except Forked:
                    if not tries_left:
                        raise
                    room = tip = None
            for step in steps:
                if isinstance(step, Opening):
                    room = game.open(id, step)
                else:
                    _follow(game, cast(R, room), step)
            if room is None:
                raise no_such_room(game, id)
            self._folded[game.name, id] = room, head
            copied: R = room.copy()
            return copied

    def steps(
        self, game: Game[Any], id: int, after: Mark | None = None, head: Mark | None = None
    ) -> list[Step]:
        if not 0 < id < 2**256:
            return []
        names = {self._deployment.contracts[name].lower(): name for name in game.contracts}
        query = {"address": list(names), "topics": [None, "0x" + words(id).hex()]}
        reader = LogReader(self._rpc, query, final=self._deployment.embedded)
        logs = reader.read(after or Mark(self._deployment.first_block - 1, ""), head or self._head(0))
        return [step for log in logs if (step := read_step(game, names[log["address"].lower()], log))]

    def _head(self, at_least: int) -> Mark:
        for _ in range(60):
            if (head := mark_at(self._rpc, "latest")) and head.number >= at_least:
                return head
            time.sleep(0.25)
        raise Unavailable("The node is behind a block that was already seen. Try again.")
