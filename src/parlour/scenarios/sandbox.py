"""A throwaway chain with a fresh deployment, where time stands still and draws are scripted."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from parlour.chain import forwarder
from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.chain.sending.sender import Sender
from parlour.core.game.game import Game
from parlour.core.moves import Call
from parlour.core.records import LooseRecords
from parlour.core.types import NEWEST, Address, Seconds, keccak
from parlour.embedded.anvil import Genesis
from parlour.embedded.deploying import CHIP, deploy_edition, deploy_token_and_beacon
from parlour.embedded.node import Node
from parlour.scenarios.file import START
from parlour.sdk.account import Account
from parlour.sdk.connection import Connection
from parlour.sdk.folded_rooms import FoldedRooms
from parlour.sdk.log_sources import ChainLogs

PLENTY = 2**60


class Sandbox:
    def __init__(self, games: Iterable[Game[Any]], first_id: int = 1, edition: int = NEWEST) -> None:
        self._accounts: dict[Address, Account] = {}
        self.node = Node(Genesis(31337, START), Path(":memory:"), clock_runs=False)
        deployment = deploy_token_and_beacon(
            self.node, _key_for("sandbox"), {"ration": PLENTY * CHIP}, artifact("ScriptedBeacon")
        )
        for game in games:
            deployment = deploy_edition(self.node, deployment, game, _key_for, first_id, edition)
        self._director = Sender(self.node, deployment.chain_id, _key_for("sandbox"), deployment.policy)
        self.connection = Connection(
            rpc=self.node,
            deployment=deployment,
            now=self.node.now,
            rooms=FoldedRooms(ChainLogs(self.node, deployment), deployment),
            records=LooseRecords(),
            signature=lambda round: None,
        )

    def account(self, key: Key) -> Account:
        """A player with plenty of chips, which every game may take."""
        if key.address not in self._accounts:
            account = self._accounts[key.address] = Account(self.connection, key)
            account.top_up()
            for edition in self.connection.deployment.editions:
                account.send(Call("Token", "approve", {"spender": edition.address, "amount": 2**256 - 1}))
        return self._accounts[key.address]

    def add_the_forwarder(self) -> None:
        """Creates the forwarder, so that signed moves can be played."""
        self.node.anvil.rpc.request(
            "anvil_setCode", forwarder.ADDRESS, "0x" + artifact("Forwarder").runtime.hex()
        )

    def wait(self, seconds: Seconds) -> None:
        """Moves the chain's clock on."""
        self.node.clock.skip(seconds)

    def script(self, draw: int | None) -> None:
        data = artifact("ScriptedBeacon").encode("script", {"scripted": draw is not None, "drawn": draw or 0})
        self._director.send(self.connection.deployment.contracts["Beacon"], data)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.node.close()


def _key_for(purpose: str) -> Key:
    return Key(keccak(f"Parlour {purpose}".encode()))
