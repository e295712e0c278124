"""The host's beacon: a round each second, signed only once the chain has reached its time."""

from parlour.chain import bls
from parlour.chain.curve import Point, Q
from parlour.core.types import Json, Seconds
from parlour.embedded.node import Node


class HostBeacon:
    def __init__(self, secret: bytes, genesis: Seconds, node: Node) -> None:
        self._secret = int.from_bytes(secret) % Q
        self._genesis = genesis
        self._node = node

    def constructor_values(self) -> Json:
        return {"key": bls.public_key(self._secret), "genesis": self._genesis, "period": 1, "margin": 0}

    def published(self, round: int) -> Point | None:
        """A round's signature, once a journalled block has fixed all that came before it. Blocks can share a timestamp."""
        if round < 1 or self._time_of(round) > self._node.journal.head.time:
            return None
        return bls.sign(self._secret, round)

    def publish(self, round: int) -> Point | None:
        """A round's signature, as `published` gives it. It asks for a block if that is all that the round waits for."""
        if self._node.journal.head.time < self._time_of(round) <= self._node.now():
            self._node.sequencer.mark_time()
        return self.published(round)

    def _time_of(self, round: int) -> Seconds:
        return self._genesis + round - 1
