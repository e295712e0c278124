"""A room is the fold of its logs through the rules."""

import threading
from dataclasses import replace
from typing import Any, Generic, Protocol

from parlour.chain import lag
from parlour.chain.deployment import Contracts, Deployment, Edition
from parlour.chain.logs import TRIES, Forked, LogReader, Mark, mark_at
from parlour.chain.rpc import Rpc
from parlour.core.errors import Diverged, NoSuchRoom, Refusal
from parlour.core.game.game import Game
from parlour.core.moves import Event, Move, Note, Opening
from parlour.core.room import R, RoomId
from parlour.core.types import Json, words


class Rooms(Protocol):
    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        """A copy of the room as of the chain's latest block, which is `block` or a later one."""


def no_such_room(game: Game[Any], id: int) -> NoSuchRoom:
    return NoSuchRoom(f"There is no {game.noun} {id}. `parlour {game.name} list` shows those that there are.")


class Fold(Generic[R]):
    """One room, as far as its logs have been read. What the rules cannot follow raises `Diverged`."""

    def __init__(self, game: Game[R], id: int, edition: Edition) -> None:
        self.game = game
        self.id = id
        self.opening: Opening | None = None
        self.room: R | None = None
        contracts = Contracts.of(game, edition)
        self._artifacts = {
            address.lower(): contracts.artifact(name) for name, address in edition.contracts.items()
        }

    def read(self, log: Json) -> Move | None:
        """Returns the move in a log, which is then to be played. A log that opens the room has none."""
        decoded = self._artifacts[log["address"].lower()].decode_log(log)
        if decoded is None:
            raise self.diverged(f"an event that the rules do not know, {log['topics'][0]}")
        event = Event(*decoded, int(log["blockTimestamp"], 16))
        if "id" not in event.args:  # Such as a session's, whose first topic is a player.
            return None
        try:
            step = self._with_options(event) if event.name == "OptionsSet" else self.game.read(event)
            if isinstance(step, Move):
                return step
            self.opening, self.room = step, self.game.rules.open(self.id, step)
        except Refusal as refusal:
            raise self.diverged(f"settings that the rules refuse ({refusal})") from refusal
        except Exception as error:
            raise self.diverged(f"an event that the rules do not know, {event.name}") from error
        return None

    def play(self, move: Move) -> list[Note]:
        """The chain has taken the move, so a refusal here must not pass for the chain's own."""
        if self.room is None:
            raise self.diverged("a move before its opening")
        try:
            return self.game.rules.play(self.room, move)
        except Exception as error:
            raise self.diverged(f"a move that the rules refuse, {move.action.verb()} ({error})") from error

    def _with_options(self, event: Event) -> Opening:
        """A released event cannot change, so settings from later editions follow `Created` in one of their own."""
        assert self.opening
        return self.opening._replace(settings=replace(self.opening.settings, **event.args["options"]))

    def diverged(self, cause: str) -> Diverged:
        return Diverged(
            f"{self.game.noun.capitalize()} {self.id} has diverged: the chain has {cause}. Its chips are "
            "still in its contract. Upgrade Parlour and the game, and report this if that does not mend it."
        )


class ChainRooms:
    """Reads rooms from a node alone, so that nobody has to trust an arcade, or to have one."""

    def __init__(self, rpc: Rpc, deployment: Deployment) -> None:
        self._rpc = rpc
        self._deployment = deployment
        self._folded: dict[RoomId, tuple[Fold[Any], Mark]] = {}
        self._lock = threading.Lock()

    def room(self, game: Game[R], id: int, block: int = 0) -> R:
        room_id = RoomId(game.name, id)
        with self._lock:
            fold, tip = self._folded.pop(room_id, (self._new_fold(game, id), None))
            seen = max(block, tip.number if tip else 0)
            for tries_left in reversed(range(TRIES)):
                try:
                    head = self._head(seen)
                    logs = self._logs(room_id, tip, head)
                    break
                except Forked:
                    if not tries_left:
                        raise
                    fold, tip = self._new_fold(game, id), None
            for log in logs:
                if move := fold.read(log):
                    fold.play(move)
            if fold.room is None:
                raise no_such_room(game, id)
            self._folded[room_id] = fold, head
            copied: R = fold.room.copy()
            return copied

    def history(self, game: Game[Any], id: int) -> tuple[Opening, list[Move]]:
        fold = self._new_fold(game, id)
        logs = self._logs(RoomId(game.name, id), None, self._head(0))
        moves = [move for log in logs if (move := fold.read(log))]
        if fold.opening is None:
            raise no_such_room(game, id)
        return fold.opening, moves

    def _new_fold(self, game: Game[R], id: int) -> Fold[R]:
        return Fold(game, id, self._deployment.edition_of_room(game.name, id))

    def _logs(self, room_id: RoomId, after: Mark | None, head: Mark) -> list[Json]:
        if not 0 < room_id.id < 2**256:
            return []
        edition = self._deployment.edition_of_room(*room_id)
        addresses = [address.lower() for address in edition.contracts.values()]
        query = {"address": addresses, "topics": [None, "0x" + words(room_id.id).hex()]}
        reader = LogReader(self._rpc, query, final=self._deployment.policy.blocks_are_final)
        return reader.read(after or Mark(edition.first_block - 1, ""), head)

    def _head(self, at_least: int) -> Mark:
        def fetch() -> Mark:
            head = mark_at(self._rpc, "latest")
            if head is None or head.number < at_least:
                raise lag.NodeIsBehind
            return head

        return lag.retry(fetch)
