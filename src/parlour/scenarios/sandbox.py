"""A throwaway chain with a fresh deployment, where time stands still and draws are scripted."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.chain.sender import Sender
from parlour.core.game import Game
from parlour.core.moves import Call
from parlour.core.records import LooseRecords
from parlour.core.types import Address, Seconds, keccak
from parlour.embedded.anvil import Genesis
from parlour.embedded.chain import CHIP, found
from parlour.embedded.node import Node
from parlour.sdk.account import Account
from parlour.sdk.connection import Connection
from parlour.sdk.folding import ChainRooms

START: Seconds = 1_700_000_000
PLENTY = 2**60


class Sandbox:
    def __init__(self, games: Iterable[Game[Any]]) -> None:
        self._games = list(games)
        self._accounts: dict[Address, Account] = {}
        self.node = Node(Genesis(31337, START), Path(":memory:"), clock_runs=False)
        deployer = Key(keccak(b"Parlour sandbox"))
        contracts = [name for game in self._games for name in game.contracts]
        deployment = found(self.node, deployer, contracts, {"ration": PLENTY * CHIP}, "ScriptedBeacon")
        self._director = Sender(self.node, deployment.chain_id, deployer)
        self.connection = Connection(
            rpc=self.node,
            deployment=deployment,
            now=self.node.now,
            rooms=ChainRooms(self.node, deployment),
            records=LooseRecords(),
            signature=lambda round: None,
        )

    def account(self, key: Key) -> Account:
        """A player with plenty of chips, which every game may take."""
        if key.address not in self._accounts:
            account = self._accounts[key.address] = Account(self.connection, key)
            account.top_up()
            for game in self._games:
                spender = self.connection.deployment.contracts[game.contracts[0]]
                account.send(Call("Token", "approve", {"spender": spender, "amount": 2**256 - 1}))
        return self._accounts[key.address]

    def wait(self, seconds: Seconds) -> None:
        self.node.clock.skip(seconds)

    def script(self, draw: int | None) -> None:
        data = artifact("ScriptedBeacon").encode("script", {"scripted": draw is not None, "drawn": draw or 0})
        self._director.send(self.connection.deployment.contracts["Beacon"], data)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.node.close()
