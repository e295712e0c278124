"""One player's sealed points in one game: reading them, and moving them with a proof."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from parlour.chain.curve import Point
from parlour.chain.deployment import Contracts
from parlour.chain.receipts import Receipt
from parlour.chain.sending.outbox import Wish
from parlour.games.tanks.rules.refusals import BadProof
from parlour.games.tanks.secret import prover
from parlour.games.tanks.secret.prover import Kind, Slot, Statement
from parlour.kit import Address, Call
from parlour.sdk.account import Account


class Vault:
    def __init__(self, account: Account, id: int, contracts: Contracts) -> None:
        self._account = account
        self._connection = account.connection
        self._id = id
        self._contracts = contracts

    @cached_property
    def secret(self) -> int:
        return prover.secret_from(self._account.secret(prover.purpose_of_the_key(self._id)))

    @property
    def key(self) -> Point:
        return prover.public_key(self.secret)

    def sealed_points(self, player: Address) -> int:
        """A player's sealed points, if this connection holds their secret, and otherwise 0."""
        derived = self._connection.secret_of(player, prover.purpose_of_the_key(self._id))
        if derived is None:
            return 0
        sealed = self._read("sealed", player)
        vault = prover.merged(sealed["vault"], sealed["inbox"])
        return prover.decrypt(prover.secret_from(derived), vault, self._read("pool"))

    def transfer(
        self,
        *,
        deposit: int = 0,
        withdraw: int = 0,
        slots: Sequence[Address] = (),
        to: Address | None = None,
        amount: int = 0,
        wish: Wish | None = None,
    ) -> Receipt:
        terms = deposit, withdraw, slots, to, amount
        try:
            return self._send(self.call(Kind.MERGE_AND_TRANSFER, *terms), wish)
        except BadProof:  # A gift came in meanwhile. One cannot spoil a proof that leaves the inbox alone.
            self._send(Call("Vault", "collect", {"id": self._id, "player": self._account.player}))
            return self._send(self.call(Kind.TRANSFER, *terms), wish)

    def surrender(self, heir: Address) -> Receipt:
        amount = self.sealed_points(self._account.player)
        return self._send(self.call(Kind.SURRENDER, 0, 0, [heir], heir, amount))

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
        held = prover.decrypt(self.secret, statement.vault, self._read("pool"))
        proof = prover.prove(statement, self.secret, amount, held + deposit - withdraw - amount)
        args = {"id": self._id, "player": statement.tank, "merge": kind != Kind.TRANSFER, "proof": proof}
        function = "surrender" if kind == Kind.SURRENDER else "transfer"
        return Call("Vault", function, args | {"deposit": deposit, "withdraw": withdraw, "slots": slots})

    def statement(
        self, kind: Kind, deposit: int, withdraw: int, slots: Sequence[Address], to: Address | None
    ) -> Statement:
        connection, player = self._connection, self._account.player
        sealed = self._read("sealed", player)
        bits = (self._read("pool") + deposit).bit_length()  # Never sized from a secret.
        return Statement(
            chain_id=connection.deployment.chain_id,
            contract=self._contracts.addresses["Vault"],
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
            slots=[Slot(slot, self._read("sealed", slot)["key"], slot == to) for slot in slots],
        )

    def _read(self, function: str, player: Address | None = None) -> Any:
        return self._connection.read(
            Call("Vault", function, {"arg0": self._id, "arg1": player}), self._contracts
        )

    def _send(self, call: Call, wish: Wish | None = None) -> Receipt:
        return self._account.send(call, at=self._contracts, wish=wish)
