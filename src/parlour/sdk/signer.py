"""Who a key speaks for off the chain: it signs their records, and holds what it may know of their secrets."""

import time
from dataclasses import replace
from functools import cached_property

from parlour.chain.keys import Key
from parlour.core.records import ARCADE, VISIT, Record
from parlour.sdk.home import Session
from parlour.sdk.secrets import FromSeed, HandedOver, Secrets

RECORD_KEY = b"Parlour records 1"
"""The purpose of the key with which a wallet's page signs records. It outlives any one session."""


class Signer:
    def __init__(self, key: Key, session: Session | None, deployment: str) -> None:
        self.player = session.player if session else key.address
        self.is_a_session = session is not None
        self.can_sign = session is None or bool(session.seed or session.secrets)
        """False for a session key that has been given only the power to move."""
        self.secrets = _secrets_of(key, session, deployment)
        self._key = key
        self._deployment = deployment
        self._serial = 0

    def sign(self, topic: str, kind: str, body: str, *, above: int = 0) -> Record:
        self._serial = max(self._serial + 1, above + 1, time.time_ns() // 10**6)
        record = Record(topic, kind, self.player, self._serial, body)
        return replace(record, signature=self._signing_key.sign_text(record.signed_text(self._deployment)))

    def visit(self) -> Record:
        return self.sign(ARCADE, VISIT, "")

    @cached_property
    def _signing_key(self) -> Key:
        """The key that signs records. A session key of format 1 has no grant of its own, and uses the player's record key."""
        record_key = self.secrets.of(RECORD_KEY) if self.is_a_session else None
        return Key(record_key) if record_key else self._key


def _secrets_of(key: Key, session: Session | None, deployment: str) -> Secrets:
    if session is None:
        return FromSeed(lambda: key.seed(deployment))
    if seed := session.seed:
        return FromSeed(lambda: seed)
    return HandedOver(session.secrets)
