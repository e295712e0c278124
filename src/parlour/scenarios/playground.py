"""A throwaway chain for a builder's own contracts."""

from functools import cache
from pathlib import Path
from typing import Any

from parlour.chain.abi import Artifact, artifact
from parlour.chain.keys import Key
from parlour.chain.receipts import Receipt
from parlour.core.types import Address, keccak
from parlour.scenarios.sandbox import Sandbox
from parlour.sdk.account import Account


class Deployed:
    """A contract of your own on a chain. Arguments are given by name, and a call that reverts raises `Refusal`."""

    def __init__(self, account: Account, code: Artifact, address: Address) -> None:
        self.account = account
        self.artifact = code
        self.address = address
        """Where it is."""

    def send(self, function: str, by: Account | None = None, **args: Any) -> Receipt:
        """Calls a function in a transaction, from the account that deployed the contract unless it is `by` another."""
        return (by or self.account)._sender.send(self.address, self.artifact.encode(function, args))

    def read(self, function: str, **args: Any) -> Any:
        """Calls a function without a transaction, and returns its result."""
        call = {"to": self.address, "data": "0x" + self.artifact.encode(function, args).hex()}
        return self.artifact.decode(function, self.account.connection.rpc.request("eth_call", call, "latest"))


def deploy(account: Account, source: str | Path, **args: Any) -> Deployed:
    """Compiles a `.vy` file and deploys it. This needs the `vyper` extra."""
    code = _compiled(Path(source).resolve())
    address = account.deploy(code.creation(args)).created
    assert address
    return Deployed(account, code, address)


class Playground(Sandbox):
    """A chain for tests, to use in a `with`. Its clock stands still but for `wait(seconds)`."""

    def __init__(self) -> None:
        super().__init__([])
        deployment = self.connection.deployment
        self.token = Deployed(self.player("host"), artifact("Token"), deployment.contracts["Token"])
        """The token, as a `Deployed`."""
        self.beacon = deployment.contracts["Beacon"]
        """The beacon's address."""
        self.chip = deployment.chip
        """The token's units in one chip."""

    def player(self, name: str) -> Account:
        """An account with plenty of the token."""
        return self.account(Key(keccak(name.encode())))


@cache
def _compiled(source: Path) -> Artifact:
    from vyper.cli.vyper_compile import compile_files

    paths = [str(Path(__file__).parents[2]), str(source.parent)]
    (built,) = compile_files([str(source)], ["abi", "bytecode", "bytecode_runtime"], paths=paths).values()
    return Artifact(built)
