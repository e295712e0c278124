"""What a session key may do off the chain. Its player says so in a signed record."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from parlour.core.errors import BadInput
from parlour.core.records import Record
from parlour.core.types import Address, Seconds, checksum

SESSION = "session"
"""The kind of record. Its body is `KEY SCOPE EXPIRY 0xBOX`."""


class Grant(NamedTuple):
    key: Address
    scope: str
    """A room, such as `tanks/3`, or a whole game, such as `tanks`."""
    expiry: Seconds
    box: bytes
    """The public key to which the player's private messages there are sealed, until the expiry."""

    @classmethod
    def parse(cls, body: str) -> Self:
        found = re.fullmatch(
            r"(0x[0-9a-fA-F]{40}) ([a-z0-9]{1,32}(?:/[0-9]{1,19})?) ([0-9]{1,15}) 0x([0-9a-f]{64})", body
        )
        if not found or checksum(found[1]) != found[1]:
            raise BadInput(
                "A session is a key's address, a room or a game, an expiry and an X25519 public key."
            )
        return cls(Address(found[1]), found[2], int(found[3]), bytes.fromhex(found[4]))

    @property
    def body(self) -> str:
        return f"{self.key} {self.scope} {self.expiry} 0x{self.box.hex()}"

    @property
    def game(self) -> str:
        return self.scope.partition("/")[0]

    def covers(self, topic: str) -> bool:
        return "/" in topic and self.scope in (topic, topic.partition("/")[0])


def check_session(room: object, record: Record) -> None:
    Grant.parse(record.body)


def in_force(grants: Iterable[Grant], now: Seconds) -> list[Grant]:
    """The grants that stand, given all in the order of their making. A key's last in a game replaces its earlier ones."""
    latest: dict[tuple[Address, str], Grant] = {}
    for grant in grants:
        latest.pop((grant.key, grant.game), None)
        latest[grant.key, grant.game] = grant
    return [grant for grant in latest.values() if grant.expiry > now]
