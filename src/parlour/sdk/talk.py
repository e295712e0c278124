"""Talking in a room. Private messages are NaCl boxes, since the host is often a player too."""

import json
from contextlib import suppress

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from parlour.chain.keys import text_signer
from parlour.core import talk
from parlour.core.errors import BadInput, Refusal
from parlour.core.records import ARCADE, READ_MARKS, Record
from parlour.core.talk import Message
from parlour.core.types import Address, keccak
from parlour.sdk.account import Account


class Talk:
    def __init__(self, account: Account, topic: str) -> None:
        self._account = account
        self._topic = topic
        self._records = account.connection.records
        self._secret = PrivateKey(keccak(account.seed + b"Parlour talk 1"))
        self._keys: dict[Address, list[str]] = {}
        self._smart_wallets: set[Address] = set()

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
        if to in self._smart_wallets:
            raise Refusal(
                "That player has a smart wallet, so only the host vouches for their key, and could read what you write. "
                "If you trust the host, write from the page."
            )
        content = text.encode()
        sealed = self._box(to).encrypt(content + b" " * (-len(content) % talk.PADDED_TO))
        return self._account.publish(self._topic, talk.WHISPER, f"{to} 0x{sealed.hex()}")

    def messages(self, after: int = 0) -> list[Message]:
        """Oldest first. What is not signed by its sender, or does not open, is left out."""
        if self._account.player == self._account.key.address:  # A session key cannot name the player's keys.
            self.publish_keys()
        messages = []
        for number, record in self._records.talk(self._topic, self._account.player, after):
            if record.topic == self._topic and self._is_genuine(record) and (message := self._opened(record)):
                if record.player in self._smart_wallets:
                    message.is_proved = False
                messages.append(message.stamped(record.serial / 1000, number))
        return messages

    def mark_as_read(self) -> None:
        me = self._account.player
        marks = {
            "everyone" if record.kind == talk.SAY else record.player: number
            for number, record in self._records.talk(self._topic, me)
            if record.player != me
        }
        if marks:
            with suppress(BadInput):  # An arcade of the first release keeps no marks.
                self._account.publish(self._topic, READ_MARKS, json.dumps(marks, separators=(",", ":")))

    def _opened(self, record: Record) -> Message | None:
        if record.kind == talk.SAY:
            return Message(record.player, None, record.body)
        with suppress(CryptoError, ValueError, IndexError):
            to, sealed = record.body.split()
            other = record.player if to == self._account.player else Address(to)
            text = self._box(other).decrypt(bytes.fromhex(sealed[2:]))
            return Message(record.player, Address(to), text.decode().rstrip())
        return None

    def _box(self, other: Address) -> Box:
        return Box(self._secret, PublicKey(bytes.fromhex(self._keys_of(other)[0][2:])))

    def _is_genuine(self, record: Record) -> bool:
        signer = self._signer(record)
        return signer == record.player or signer in self._keys_of(record.player)[1:]

    def _keys_of(self, player: Address) -> list[str]:
        """From a record that the player signed, so that the host cannot put its own key in between.

        A smart wallet's signature can be checked only by asking the chain, which is reached through the host.
        """
        if player not in self._keys:
            for record in self._records.find(ARCADE, talk.KEYS, player):
                if record.kind == talk.KEYS and self._signer(record) == player:
                    self._keys[player] = record.body.split()
                elif record.kind == talk.KEYS and self._account.connection.deployment.policy.takes_wallets:
                    self._keys[player] = record.body.split()
                    self._smart_wallets.add(player)
        return self._keys.get(player, [])

    def _signer(self, record: Record) -> Address | None:
        return text_signer(record.signed_text(self._account.connection.deployment.id), record.signature)
