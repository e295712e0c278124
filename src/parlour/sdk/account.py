"""A player on one deployment, and the key that signs for them."""

import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from parlour.chain import forwarder, lag, layer_1, permits
from parlour.chain.abi import artifact
from parlour.chain.deployment import Contracts
from parlour.chain.keys import Key
from parlour.chain.rpc import RpcError
from parlour.chain.sender import Receipt, Sender
from parlour.core.errors import AlreadyToppedUp, BadInput, NoDrawYet, Refusal, Unsponsored
from parlour.core.game.game import Game
from parlour.core.moves import Call
from parlour.core.names import folded
from parlour.core.records import ARCADE, LooseRecords, Record
from parlour.core.types import Address, Chips, Seconds, keccak
from parlour.core.wording import count
from parlour.sdk import home
from parlour.sdk.connection import Connection
from parlour.sdk.sponsored import LIFETIME, SponsoredSender

_SESSION_GAS = 10_000_000
"""Enough for a hundred plain moves, or a few secret ones."""
_SESSION_MOVES = 100
_BYTES_IN_A_MOVE = 200


class Account:
    def __init__(
        self, connection: Connection, key: Key, player: Address | None = None, *, seed: bytes | None = None
    ) -> None:
        """With a `player`, the key is a session key of theirs, and talk and secrets need their `seed`."""
        self.connection = connection
        self.key = key
        self.player = player or key.address
        self._sender = Sender(
            connection.rpc, connection.deployment.chain_id, key, connection.deployment.policy
        )
        self._sponsored = connection.sponsor and SponsoredSender(
            connection, connection.sponsor, key, self._sender
        )
        self._serial = 0
        self._seed = seed
        if seed or self.player == key.address:
            connection.seeds[self.player] = lambda: self.seed

    @classmethod
    def named(cls, connection: Connection, name: str) -> Self:
        """The key of that name under `PARLOUR_HOME`. On first use it is made, named and given chips."""
        names = connection.names()
        taken = folded(name) in map(folded, names.values())
        kept = home.find(name)
        if kept is None and taken:
            raise Refusal(
                f"Somebody here is already called {name}. Pick another name or, if it is you, "
                "bring your key with `parlour account import`."
            )
        kept = kept or home.save(name, home.SavedKey(Key.generate()))
        if kept.deployment not in (None, connection.deployment.id):
            raise BadInput(f"{name} is a session key for another deployment.")
        account = cls(connection, kept.key, kept.player, seed=kept.seed)
        if account.player not in names and not kept.player:
            if connection.policy.sign_in == "name":
                with suppress(Unsponsored):  # The chips are asked for again when they are needed.
                    account.top_up()
            if not taken:
                account.rename(name)
        return account

    @cached_property
    def seed(self) -> bytes:
        if not self._seed and self.player != self.key.address:
            raise Refusal("This session does not have the player's seed, which talk and secrets need.")
        return self._seed or self.key.seed(self.connection.deployment.id)

    @cached_property
    def record_key(self) -> Key:
        """Signs records in a session. It comes from the seed, so it outlives any one session."""
        return Key(keccak(self.seed + b"Parlour records 1"))

    @property
    def can_talk(self) -> bool:
        return self.player in self.connection.seeds and not isinstance(self.connection.records, LooseRecords)

    def chips(self) -> Chips:
        return self.connection.chips(self.player)

    def top_up(self) -> bool:
        """Takes the day's play chips, if there are any to take."""
        if self.connection.deployment.play_token and self.player == self.key.address:
            with suppress(AlreadyToppedUp):
                self.send(Call("Token", "top_up"))
                return True
        return False

    def rename(self, name: str) -> None:
        self.publish(ARCADE, "name", name)

    def authorize(
        self,
        game: Game[Any],
        key: Address,
        *,
        seconds: Seconds,
        allowance: Chips,
        gas_money: int = 0,
        room: int | None = None,
    ) -> None:
        """Lets a session key play one game for this player, or only one `room` of it.

        Each edition's contract keeps its own sessions, so without a room the key has the allowance in each.
        """
        deployment = self.connection.deployment
        editions = deployment.editions_of(game.name)
        if room is not None or not editions:
            editions = [deployment.edition_of_room(game.name, room or 0)]
        terms = {"key": key, "expiry": self.connection.now() + seconds, "allowance": allowance}
        if room is not None:
            if game.contract.package.startswith("parlour.") and editions[0].number == 1:
                raise Refusal(f"Edition 1 holds {game.noun} {room}, and cannot limit a session to one room.")
            terms["room"] = room
        for edition in editions:
            self._approve(edition.address, allowance)
            coin = gas_money if edition is editions[-1] else 0
            self.send(Call(game.contract.names[0], "authorize", terms), coin, at=Contracts.of(game, edition))

    def revoke(self, game: Game[Any], key: Address) -> None:
        for edition in self.connection.deployment.editions_of(game.name):
            self.send(Call(game.contract.names[0], "revoke", {"key": key}), at=Contracts.of(game, edition))

    def gas_money(self) -> int:
        """The signing key's, in the chain's smallest unit."""
        return int(self.connection.rpc.request("eth_getBalance", self.key.address, "latest"), 16)

    def suggested_gas_money(self) -> int:
        """For a session key, at the present price of gas."""
        if self.connection.policy.moves_are_free:
            return 0
        return _SESSION_GAS * self._sender.fees().most + _SESSION_MOVES * self._layer_1_fee(_BYTES_IN_A_MOVE)

    def return_gas_money(self) -> None:
        """Sends a session key's coin to its player, less what that may cost."""
        spare = self.gas_money() - 3 * (21_000 * self._sender.fees().most + self._layer_1_fee(0))
        if spare > 0 and self.player != self.key.address:
            self._sent(self._sender.send(self.player, b"", value=spare))

    def send(self, call: Call, value: int = 0, *, at: Contracts | None = None) -> Receipt:
        contracts = self.connection.contracts(at)
        to, data = contracts.encode(call)
        if self._sponsored and self._is_sponsored(to) and not value:
            first_argument = int.from_bytes(data[4:36])
            room = first_argument if first_argument == call.args.get("id") else 0
            return self._sponsored.send(to, data, room=room, package=contracts.package)
        return self._sent(self._sender.send(to, data, value=value, package=contracts.package))

    def deploy(self, code: bytes) -> Receipt:
        if self._sponsored and len(code) <= forwarder.LONGEST_CODE:
            return self._sponsored.send(
                forwarder.ADDRESS, artifact("Forwarder").encode("create", {"code": code})
            )
        return self._sent(self._sender.send(None, code))

    def publish(self, topic: str, kind: str, body: str) -> None:
        try:
            self.connection.records.add(self.sign(topic, kind, body))
        except Refusal as refusal:
            if not (kept := re.search(r"serial must be above (\d+)", str(refusal))):
                raise
            self._serial = int(kept[1])  # Another device's clock was ahead of this one's.
            self.connection.records.add(self.sign(topic, kind, body))

    def sign(self, topic: str, kind: str, body: str) -> Record:
        self._serial = max(self._serial + 1, time.time_ns() // 10**6)
        record = Record(topic, kind, self.player, self._serial, body)
        signer = self.key if self.player == self.key.address else self.record_key
        return replace(record, signature=signer.sign_text(record.signed_text(self.connection.deployment.id)))

    def prepare_to_pay(self, contract: str, cost: Chips) -> None:
        """Makes sure that the player has the chips, and that the contract, by name or address, may take them."""
        if cost <= 0:
            return
        if self.chips() < cost:
            self.top_up()
            if (held := self.chips()) < cost:
                raise Refusal(f"That takes {count(cost, 'chip')}, and you have {held:,}.")
        self._approve(self.connection.deployment.contracts.get(contract, Address(contract)), cost)

    def fetch_draw(self, moment: Seconds) -> int:
        """The beacon's draw for a moment, relayed first if nobody has."""
        ask = Call("Beacon", "draw", {"moment": moment})
        with suppress(NoDrawYet):
            return int(self.connection.read(ask))
        round = self.connection.read(Call("Beacon", "round_for", {"moment": moment}))
        signature = self.connection.signature(round)
        if signature is None:
            raise NoDrawYet
        self.send(Call("Beacon", "relay", {"round": round, "signature": signature}))
        return int(self.connection.read(ask))

    def _layer_1_fee(self, data_size: int) -> int:
        return (
            0
            if self.connection.deployment.policy.gas_is_free
            else layer_1.fee(self.connection.rpc, data_size)
        )

    def _sent(self, receipt: Receipt) -> Receipt:
        self.connection.note_a_block(receipt.block)
        return receipt

    def _is_sponsored(self, contract: Address) -> bool:
        return self.connection.sponsor is not None and contract in self.connection.sponsor.contracts

    def _approve(self, spender: Address, cost: Chips) -> None:
        deployment = self.connection.deployment
        allowed = self.connection.read(Call("Token", "allowance", {"arg0": self.player, "arg1": spender}))
        if allowed >= cost * deployment.chip:
            return
        if self.player != self.key.address:
            raise Refusal("The player has not let the game take that many chips. Start a new session.")
        # Real chips are approved only as they are needed.
        amount = 2**256 - 1 if deployment.play_token else cost * deployment.chip
        if self._approves_by_permit(spender, amount):
            return
        if allowed:  # Some tokens change an approval only from zero.
            self.send(Call("Token", "approve", {"spender": spender, "amount": 0}))
        self.send(Call("Token", "approve", {"spender": spender, "amount": amount}))

    def _approves_by_permit(self, spender: Address, units: int) -> bool:
        """Somebody else's token takes no signed moves, but a sponsor can send it a permit."""
        connection, token = self.connection, self.connection.deployment.contracts["Token"]
        if not self._sponsored or self._is_sponsored(token):
            return False
        deadline = connection.now() + LIFETIME
        data = lag.retry(
            lambda: permits.call_to_permit(
                connection.rpc, token, self.key, spender, units, deadline, connection.newest_block()
            ),
            on=RpcError,
        )
        if data is None:
            return False
        try:
            self._sponsored.send(token, data)
        except Refusal:  # Its permit is of another kind, as DAI's is.
            return False
        return True
