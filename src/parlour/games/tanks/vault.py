"""One player's sealed points in one game: reading them, and moving them with a proof."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from parlour.chain.curve import Point
from parlour.chain.sender import Receipt
from parlour.core.moves import Call
from parlour.core.types import Address
from parlour.games.tanks import prover
from parlour.games.tanks.prover import Kind, Slot, Statement
from parlour.games.tanks.refusals import BadProof
from parlour.sdk.account import Account
from parlour.sdk.connection import Connection


def read(connection: Connection, function: str, *keys: Any) -> Any:
    return connection.read(Call("Vault", function, {f"arg{n}": key for n, key in enumerate(keys)}))


def sealed_points(connection: Connection, id: int, player: Address) -> int:
    """Of a player whose seed this connection holds."""
    sealed = read(connection, "sealed", id, player)
    secret = prover.secret_for(connection.seeds[player](), id)
    return prover.decrypt(
        secret, prover.merged(sealed["vault"], sealed["inbox"]), read(connection, "pool", id)
    )


class Vault:
    def __init__(self, account: Account, id: int) -> None:
        self._account = account
        self._connection = account.connection
        self._id = id

    @cached_property
    def secret(self) -> int:
        return prover.secret_for(self._account.seed, self._id)

    @property
    def key(self) -> Point:
        return prover.public_key(self.secret)

    def transfer(
        self,
        *,
        deposit: int = 0,
        withdraw: int = 0,
        slots: Sequence[Address] = (),
        to: Address | None = None,
        amount: int = 0,
    ) -> Receipt:
        terms = deposit, withdraw, slots, to, amount
        try:
            return self._account.send(self.call(Kind.MERGE_AND_TRANSFER, *terms))
        except BadProof:  # A gift came in meanwhile. One cannot spoil a proof that leaves the inbox alone.
            self._account.send(Call("Vault", "collect", {"id": self._id, "player": self._account.player}))
            return self._account.send(self.call(Kind.TRANSFER, *terms))

    def surrender(self, heir: Address) -> Receipt:
        amount = sealed_points(self._connection, self._id, self._account.player)
        return self._account.send(self.call(Kind.SURRENDER, 0, 0, [heir], heir, amount))

    def call(
        self,
        kind: Kind,
        deposit: int,
        withdraw: int,
        slots: Sequence[Address],
        to: Address | None,
        amount: int,
    ) -> Call:
        statement = self.statement(kind, deposit, withdraw, slots, to)
        held = prover.decrypt(self.secret, statement.vault, read(self._connection, "pool", self._id))
        proof = prover.prove(statement, self.secret, amount, held + deposit - withdraw - amount)
        args = {"id": self._id, "player": statement.tank, "merge": kind != Kind.TRANSFER, "proof": proof}
        function = "surrender" if kind == Kind.SURRENDER else "transfer"
        return Call("Vault", function, args | {"deposit": deposit, "withdraw": withdraw, "slots": slots})

    def statement(
        self, kind: Kind, deposit: int, withdraw: int, slots: Sequence[Address], to: Address | None
    ) -> Statement:
        connection, player = self._connection, self._account.player
        sealed = read(connection, "sealed", self._id, player)
        bits = (read(connection, "pool", self._id) + deposit).bit_length()  # Never sized from a secret.
        return Statement(
            chain_id=connection.deployment.chain_id,
            contract=connection.deployment.contracts["Vault"],
            game=self._id,
            kind=kind,
            tank=player,
            nonce=sealed["nonce"],
            deposit=deposit,
            withdraw=withdraw,
            bits=(bits if slots else 0, 0 if kind == Kind.SURRENDER else bits),
            vault=sealed["vault"]
            if kind == Kind.TRANSFER
            else prover.merged(sealed["vault"], sealed["inbox"]),
            slots=[
                Slot(slot, read(connection, "sealed", self._id, slot)["key"], slot == to) for slot in slots
            ],
        )
