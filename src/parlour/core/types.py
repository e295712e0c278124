"""The words that every game uses."""

import re
from functools import lru_cache
from typing import Any, NewType

Address = NewType("Address", str)
"""Always in EIP-55's mixed case, so that two addresses compare as strings."""
Chips = int
Seconds = int
Cell = tuple[int, int]
Json = dict[str, Any]

DAY = 86400
WEEK = 7 * DAY
YEAR = 365 * DAY
ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{40}\b")
INVITE_COOKIE = "parlour_invite"
PASS_HEADER = "parlour-pass"
NEWEST = 2**31
"""Stands for a game's newest edition, whichever that is."""
NOBODY = Address("0x" + "0" * 40)


def keccak(data: bytes) -> bytes:
    from Crypto.Hash.keccak import new  # Late, since it is slow to import and `show` has no use for it.

    return new(data=data, digest_bits=256).digest()


def words(*numbers: int) -> bytes:
    """Unsigned numbers as the ABI encodes them."""
    return b"".join(number.to_bytes(32) for number in numbers)


@lru_cache(maxsize=65536)
def checksum(address: str) -> Address:
    digits = address[-40:].lower()
    hashed = keccak(digits.encode()).hex()
    return Address("0x" + "".join(d.upper() if h >= "8" else d for d, h in zip(digits, hashed, strict=False)))


def address_of(name: str) -> Address:
    """A stand-in address for a player of a game that is on no chain."""
    return checksum(keccak(name.encode()).hex())
