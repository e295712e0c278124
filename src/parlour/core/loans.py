"""The record that tells a room that a player has lent their seat."""

import re
from typing import NamedTuple, Self

from parlour.core.errors import BadInput
from parlour.core.types import Address, Seconds


class Loan(NamedTuple):
    key: Address
    """The session key that the friend holds."""
    until: Seconds

    @classmethod
    def parse(cls, body: str) -> Self:
        found = re.fullmatch(r"(0x[0-9a-fA-F]{40}) ([0-9]{1,12})", body)
        if not found:
            raise BadInput("A loan is a session key's address and an expiry.")
        return cls(Address(found[1]), int(found[2]))

    @property
    def body(self) -> str:
        return f"{self.key} {self.until}"
