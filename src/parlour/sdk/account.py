"""A player on one deployment, and the key that signs for them."""

from contextlib import suppress
from typing import Any

from parlour.chain import forwarder, layer_1, permits, retries
from parlour.chain.abi import artifact
from parlour.chain.deployment import Contracts
from parlour.chain.keys import Key
from parlour.chain.receipts import Receipt
from parlour.chain.rpc import RpcError
from parlour.chain.sending.outbox import Outbox, Wish
from parlour.chain.sending.sender import Sender
from parlour.core.errors import AlreadyToppedUp, BadInput, NoDrawYet, Refusal, StaleSerial
from parlour.core.game.game import Game
from parlour.core.moves import Call
from parlour.core.records import ARCADE, LooseRecords
from parlour.core.types import Address, Chips, Seconds
from parlour.core.wording import count
from parlour.sdk import home
from parlour.sdk.connection import Connection
from parlour.sdk.signer import Signer
from parlour.sdk.sponsored import LIFETIME, SponsoredSender

_SESSION_GAS = 10_000_000
"""Enough for a hundred plain moves, or a few secret ones."""
_SESSION_MOVES = 100
_BYTES_IN_A_MOVE = 200


class Account:
    """A player at an arcade or on a chain, with the key that signs for them."""

    def __init__(self, connection: Connection, key: Key, session: home.Session | None = None) -> None:
        """With a `session`, the key plays for that session's player."""
        deployment = connection.deployment
        self.connection = connection
        self.key = key
        self.signer = Signer(key, session, deployment.id)
        self.player = self.signer.player
        """The player's address."""
        self.outbox = Outbox(home.outbox_of(deployment.id, key.address) if connection.keeps_moves else None)
        self._sender = Sender(connection.rpc, deployment.chain_id, key, deployment.policy, self.outbox)
        self._sponsored = SponsoredSender(connection, key, self.outbox)
        if session is None or self.player not in connection.secrets:
            connection.secrets[self.player] = self.signer.secrets

    def secret(self, purpose: bytes) -> bytes:
        """One of the player's secrets."""
        secret = self.signer.secrets.of(purpose)
        if secret is None:
            raise Refusal(
                "This session key lacks the player's secrets for this room. Make one for it, with --room."
            )
        return secret

    @property
    def can_talk(self) -> bool:
        return self.signer.can_sign and not isinstance(self.connection.records, LooseRecords)

    def chips(self) -> Chips:
        """The chips that the player holds."""
        return self.connection.chips(self.player)

    def top_up(self) -> bool:
        """Takes the day's play chips, if there are any to take."""
        if self.connection.deployment.play_token and self.player == self.key.address:
            with suppress(AlreadyToppedUp):
                self.send(Call("Token", "top_up"))
                return True
        return False

    def rename(self, name: str) -> None:
        """Changes the name that others see."""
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
        all_rooms: bool = False,
    ) -> None:
        """Lets a session key play one `room` for this player.

        With `all_rooms` it plays every room of one edition: the one that holds `room`, or else the newest.
        """
        if room is None and not all_rooms:
            raise BadInput(
                "Say which room the session key may play (--room ID), or that it may play all (--all-rooms)."
            )
        deployment = self.connection.deployment
        edition = (
            deployment.edition_of_room(game.name, room) if room else deployment.newest_edition(game.name)
        )
        terms = {"key": key, "expiry": self.connection.now() + seconds, "allowance": allowance}
        if not all_rooms:
            if game.contract.package.startswith("parlour.") and edition.number == 1:
                raise Refusal(
                    f"Edition 1 holds {game.noun} {room}, and cannot limit a session to one room. "
                    "Add --all-rooms for a session in all of that edition's."
                )
            terms["room"] = room
        self._approve(edition.address, allowance)
        self.send(Call(game.contract.names[0], "authorize", terms), gas_money, at=Contracts.of(game, edition))

    def revoke(self, game: Game[Any], key: Address) -> None:
        """Ends a session key's right to play that game."""
        for edition in self.connection.deployment.editions_of(game.name):
            self.send(Call(game.contract.names[0], "revoke", {"key": key}), at=Contracts.of(game, edition))

    def gas_money(self) -> int:
        """The coin that the signing key holds, in the chain's smallest unit."""
        return int(self.connection.rpc.request("eth_getBalance", self.key.address, "latest"), 16)

    def suggested_gas_money(self) -> int:
        """The coin to give a session key, at the present price of gas."""
        if self.connection.policy.moves_are_free:
            return 0
        return _SESSION_GAS * self._sender.fees().most + _SESSION_MOVES * self._layer_1_fee(_BYTES_IN_A_MOVE)

    def return_gas_money(self) -> None:
        """Sends a session key's coin to its player, less what that may cost."""
        spare = self.gas_money() - 3 * (21_000 * self._sender.fees().most + self._layer_1_fee(0))
        if spare > 0 and self.player != self.key.address:
            self._sent(self._sender.send(self.player, b"", value=spare))

    def send(
        self, call: Call, value: int = 0, *, at: Contracts | None = None, wish: Wish | None = None
    ) -> Receipt:
        """Sends a call, and waits for its block. Raises a `Refusal` if it will never be played, and otherwise `MoveInDoubt`."""
        contracts = self.connection.contracts(at)
        to, data = contracts.encode(call)
        wish = wish or Wish.of(call.function, to, data, value)
        if self._is_sponsored(to) and not value:
            first_argument = int.from_bytes(data[4:36])
            room = first_argument if first_argument == call.args.get("id") else 0
            return self._sent(self._sponsored.send(to, data, wish, room=room, package=contracts.package))
        return self._sent(self._sender.send(to, data, value=value, package=contracts.package, wish=wish))

    def resume(self, wish: Wish) -> Receipt | None:
        """The receipt of an earlier move for that wish, of which the player was never told."""
        receipt = self.outbox.resume(wish)
        return receipt and self._sent(receipt)

    def deploy(self, code: bytes) -> Receipt:
        """Creates a contract from its creation code. The receipt's `created` is its address."""
        wish = Wish.of("a new contract", code)
        if self.connection.sponsor and len(code) <= forwarder.LONGEST_CODE:
            creation = artifact("Forwarder").encode("create", {"code": code})
            return self._sent(self._sponsored.send(forwarder.ADDRESS, creation, wish))
        return self._sent(self._sender.send(None, code, wish=wish))

    def publish(self, topic: str, kind: str, body: str) -> None:
        try:
            self.connection.records.add(self.signer.sign(topic, kind, body))
        except StaleSerial as stale:  # Another device's clock was ahead of this one's.
            self.connection.records.add(self.signer.sign(topic, kind, body, above=stale.latest))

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
        """Approves by a permit, which a sponsor can send to a token that takes no signed moves. Returns whether it did."""
        connection, token = self.connection, self.connection.deployment.contracts["Token"]
        if not connection.sponsor or self._is_sponsored(token):
            return False
        deadline = connection.now() + LIFETIME
        data = retries.retry(
            lambda: permits.call_to_permit(
                connection.rpc, token, self.key, spender, units, deadline, connection.newest_block()
            ),
            on=RpcError,
        )
        if data is None:
            return False
        try:
            self._sent(self._sponsored.send(token, data, Wish.of("permit", spender, units)))
        except Refusal:  # Its permit is of another kind, as DAI's is.
            return False
        return True
