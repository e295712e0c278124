"""All that an arcade asks of its chain. `EmbeddedChain` and `PublicChain` are the two implementations."""

from collections.abc import Callable
from typing import Any, Protocol

from parlour.chain.curve import Point
from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.chain.rpc import Rpc
from parlour.chain.rpc_server import Admit


class Chain(Protocol):
    @property
    def rpc(self) -> Rpc: ...

    @property
    def deployment(self) -> Deployment:
        """Where the contracts are. Its `policy` says how the chain behaves."""

    @property
    def keeper_key(self) -> Key | None: ...

    @property
    def failure(self) -> Exception | None:
        """Why the chain has stopped for good, if it has."""

    @property
    def trouble(self) -> str | None:
        """Why it cannot be reached just now, if it cannot."""

    @property
    def beacon_trouble(self) -> str | None:
        """Why draws cannot be had just now, if they cannot."""

    def clock(self) -> float:
        """The chain's time."""

    def block_to_show(self, asked: int) -> int:
        """The block that the index must reach before it answers a reader who knows of the block `asked`."""

    def on_block(self, callback: Callable[[], None]) -> None:
        """Calls back when there is a new block with a move in it, or soon will be."""

    def signature(self, round: int, *, wanted: bool) -> Point | None:
        """The beacon's signature for a round, once it is out. `wanted` says that a game is waiting for it."""

    async def answer(self, body: bytes, client: str, admit: Admit) -> Any:
        """Serves a visitor's JSON-RPC request."""

    def audit(self) -> None:
        """Checks what the arcade keeps of the chain, if that is due."""

    def close(self) -> None: ...
