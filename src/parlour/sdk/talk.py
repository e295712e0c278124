"""Talking in a room. Private messages are NaCl boxes, since the host is often a player too."""

from contextlib import suppress
from typing import NamedTuple

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from parlour.chain.keys import text_signer
from parlour.core import talk
from parlour.core.errors import Refusal
from parlour.core.records import ARCADE, Record
from parlour.core.types import Address, keccak
from parlour.sdk.account import Account


class Message(NamedTuple):
    sender: Address
    recipient: Address | None
    """`None` in the public channel."""
    text: str


class Talk:
    def __init__(self, account: Account, topic: str) -> None:
        self._account = account
        self._topic = topic
        self._records = account.connection.records
        self._secret = PrivateKey(keccak(account.seed + b"Parlour talk 1"))
        self._keys: dict[Address, list[str]] = {}

    def publish_keys(self) -> None:
        """Lets others write to this player in private, and lets their sessions sign records."""
        if not self._keys_of(self._account.player):
            body = f"0x{bytes(self._secret.public_key).hex()} {self._account.record_key.address}"
            self._account.publish(ARCADE, talk.KEYS, body)

    def say(self, text: str, to: Address | None = None) -> None:
        talk.check_text(text)
        self.publish_keys()
        if to is None:
            return self._account.publish(self._topic, talk.SAY, text)
        if not self._keys_of(to):
            raise Refusal(
                "That player has no key for private messages yet. They get one when they first talk or listen."
            )
        content = text.encode()
        sealed = self._box(to).encrypt(content + b" " * (-len(content) % talk.PADDED_TO))
        return self._account.publish(self._topic, talk.WHISPER, f"{to} 0x{sealed.hex()}")

    def messages(self) -> list[Message]:
        """Oldest first. What is not signed by its sender, or does not open, is left out."""
        self.publish_keys()
        me, messages = self._account.player, []
        for _, record in self._records.talk(self._topic, me):
            if record.topic != self._topic or not self._is_genuine(record):
                continue
            if record.kind == talk.SAY:
                messages.append(Message(record.player, None, record.body))
                continue
            with suppress(CryptoError, ValueError, IndexError):
                to, sealed = record.body.split()
                text = self._box(record.player if to == me else Address(to)).decrypt(
                    bytes.fromhex(sealed[2:])
                )
                messages.append(Message(record.player, Address(to), text.decode().rstrip()))
        return messages

    def _box(self, other: Address) -> Box:
        return Box(self._secret, PublicKey(bytes.fromhex(self._keys_of(other)[0][2:])))

    def _is_genuine(self, record: Record) -> bool:
        signer = self._signer(record)
        return signer == record.player or signer in self._keys_of(record.player)[1:]

    def _keys_of(self, player: Address) -> list[str]:
        """Only from a record that the player signed, so that the host cannot put its own key in between."""
        if player not in self._keys:
            for record in self._records.find(ARCADE, talk.KEYS, player):
                if record.kind == talk.KEYS and self._signer(record) == player:
                    self._keys[player] = record.body.split()
        return self._keys.get(player, [])

    def _signer(self, record: Record) -> Address | None:
        return text_signer(record.signed_text(self._account.connection.deployment.id), record.signature)
