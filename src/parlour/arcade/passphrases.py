"""Getting back in by name and passphrase. The browser seals its key, and the arcade keeps only the sealed copy."""

import hashlib
import hmac
import re

from parlour.admission import limits
from parlour.admission.meter import Meter
from parlour.arcade.records.store import RecordStore
from parlour.core.errors import BadInput, Refusal
from parlour.core.records import ARCADE, Record, RecordKind
from parlour.core.types import Address

SEALED_KEY = "sealed-key"
"""Its body is the SHA-256 of a proof, and the sealed key. The proof and the seal both come from the passphrase."""


class Passphrases:
    def __init__(self, records: RecordStore) -> None:
        self._records = records
        self._tries_by_player = Meter(limits.SIGN_IN_TRIES_BY_PLAYER)
        self._failures_by_address = Meter(limits.SIGN_IN_FAILURES_BY_ADDRESS)
        records.own_kinds[SEALED_KEY] = RecordKind(_check, private=True)

    def has_one(self, player: Address) -> bool:
        return any(record.body for record in self._records.find(ARCADE, SEALED_KEY, player))

    def sealed_key(self, player: Address, proof: bytes, client: str) -> str:
        # Many people may share an address, so its failures hold up only the players who were guessed at.
        is_guessing = not self._failures_by_address.allows(client) and not self._tries_by_player.is_full(
            player
        )
        if is_guessing or not self._tries_by_player.take(player):
            raise Refusal("There have been too many tries. Wait ten minutes, or use your rejoin link.")
        for record in self._records.find(ARCADE, SEALED_KEY, player):
            expected, _, sealed = record.body.partition(" ")
            if hmac.compare_digest(expected, hashlib.sha256(proof).hexdigest()):
                self._tries_by_player.charge(player, -1)
                return sealed
        self._failures_by_address.charge(client)
        raise Refusal("That is not this player's passphrase, or they have none.")


def _check(room: object, record: Record) -> None:
    """Refuses a record that is no sealed key. An empty one takes the passphrase away."""
    if not re.fullmatch("([0-9a-f]{64} [0-9a-f]{144})?", record.body):
        raise BadInput("A sealed key is a hash and a sealed box, both in hex.")
