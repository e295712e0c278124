"""Talking in a room. Private messages are NaCl boxes, since the host is often a player too."""

import json
from collections.abc import Iterator
from contextlib import suppress

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from parlour.chain.keys import Key, text_signer
from parlour.core import talk
from parlour.core.errors import Refusal
from parlour.core.records import ARCADE, READ_MARKS, Record
from parlour.core.sessions import SESSION, Grant, in_force
from parlour.core.talk import Message
from parlour.core.types import Address
from parlour.sdk.account import Account
from parlour.sdk.signer import RECORD_KEY

BOX = b"Parlour talk 1"
"""The purpose of a player's own key for private messages."""


def session_box_purpose(key: Address) -> bytes:
    """The purpose of a session's own key for private messages, which its player can work out too."""
    return b"Parlour session talk 1" + key.encode()


def public_box(secret: bytes) -> bytes:
    return bytes(PrivateKey(secret).public_key)


class Talk:
    def __init__(self, account: Account, topic: str) -> None:
        if not account.signer.can_sign:
            raise Refusal(
                "This session key may only move. `parlour account session` makes one that can talk."
            )
        self._account = account
        self._topic = topic
        self._records = account.connection.records
        self._keys: dict[Address, list[str]] = {}
        self._grants: dict[Address, list[Grant]] = {}
        self._smart_wallets: set[Address] = set()

    def publish_keys(self) -> None:
        """Lets others write to this player in private. A session key cannot name the player's keys."""
        account = self._account
        if not account.signer.is_a_session and not self._keys_of(account.player):
            body = f"0x{public_box(account.secret(BOX)).hex()} {Key(account.secret(RECORD_KEY)).address}"
            account.publish(ARCADE, talk.KEYS, body)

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
        box = Box(PrivateKey(self._own_secret()), PublicKey(self._box_to_write_to(to)))
        sealed = box.encrypt(content + b" " * (-len(content) % talk.PADDED_TO))
        return self._account.publish(self._topic, talk.WHISPER, f"{to} 0x{sealed.hex()}")

    def messages(self, after: int = 0) -> list[Message]:
        """The messages, the oldest first. One that is not signed by its sender, or does not open, is left out."""
        self.publish_keys()
        messages = []
        for number, record in self._read(after):
            if record.topic == self._topic and self._is_genuine(record) and (message := self._opened(record)):
                if record.player in self._smart_wallets:
                    message.is_proved = False
                messages.append(message.stamped(record.serial / 1000, number))
        return messages

    def mark_as_read(self) -> None:
        me = self._account.player
        marks = {
            "everyone" if record.kind == talk.SAY else record.player: number
            for number, record in self._read(0)
            if record.player != me
        }
        if marks:
            self._account.publish(self._topic, READ_MARKS, json.dumps(marks, separators=(",", ":")))

    def _read(self, after: int) -> list[tuple[int, Record]]:
        if api := self._account.connection.api:
            api.introduce(self._account.signer)
        return self._records.talk(self._topic, self._account.player, after)

    def _opened(self, record: Record) -> Message | None:
        if record.kind == talk.SAY:
            return Message(record.player, None, record.body)
        to, _, sealed = record.body.partition(" 0x")
        other = record.player if to == self._account.player else Address(to)
        for secret in self._own_secrets():
            for box in self._boxes_of(other):
                with suppress(CryptoError, ValueError):
                    text = Box(PrivateKey(secret), PublicKey(box)).decrypt(bytes.fromhex(sealed))
                    return Message(record.player, Address(to), text.decode().rstrip())
        return None

    def _own_secret(self) -> bytes:
        account = self._account
        return account.signer.secrets.of(BOX) or account.secret(session_box_purpose(account.key.address))

    def _own_secrets(self) -> Iterator[bytes]:
        yield self._own_secret()
        for grant in self._grants_of(self._account.player):
            if grant.covers(self._topic) and (
                secret := self._account.signer.secrets.of(session_box_purpose(grant.key))
            ):
                yield secret

    def _boxes_of(self, player: Address) -> Iterator[bytes]:
        """Each key that a player has had for private messages in this room."""
        yield from (bytes.fromhex(box[2:]) for box in self._keys_of(player)[:1])
        yield from (grant.box for grant in self._grants_of(player) if grant.covers(self._topic))

    def _box_to_write_to(self, player: Address) -> bytes:
        """The key to seal a message to: that of the player's latest session here while it lasts, or else their own."""
        grants = self._grants_of(player)
        standing = in_force(grants, self._account.connection.now()) if grants else []
        sessions = [grant.box for grant in standing if grant.covers(self._topic)]
        return sessions[-1] if sessions else next(self._boxes_of(player))

    def _is_genuine(self, record: Record) -> bool:
        signer = self._signer(record)
        if signer == record.player or signer in self._keys_of(record.player)[1:]:
            return True
        return any(
            grant.key == signer and grant.covers(self._topic) for grant in self._grants_of(record.player)
        )

    def _grants_of(self, player: Address) -> list[Grant]:
        """Every session that the player has signed for. The arcade takes a key's records only while it lasts."""
        if player not in self._grants:
            found = self._records.find(ARCADE, SESSION, player)
            self._grants[player] = [
                Grant.parse(record.body)
                for record in found
                if record.kind == SESSION and self._signer(record) == player
            ]
        return self._grants[player]

    def _keys_of(self, player: Address) -> list[str]:
        """A player's keys, from a record that they signed, so that the host cannot put its own in between.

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
