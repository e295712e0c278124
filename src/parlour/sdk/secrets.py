"""A player's secrets, such as the keys for their talk and their secret points. Each has a purpose."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Protocol

from parlour.core.types import keccak


class Secrets(Protocol):
    def of(self, purpose: bytes) -> bytes | None:
        """The secret for a purpose, or `None` if this key was not given it."""


class FromSeed:
    """All of a player's secrets. None of them gives away the seed, or another."""

    def __init__(self, seed: Callable[[], bytes]) -> None:
        self._get_the_seed = seed

    def of(self, purpose: bytes) -> bytes:
        return keccak(self._seed + purpose)

    def hand_over(self, purposes: Iterable[bytes]) -> dict[str, str]:
        return {_label(purpose): self.of(purpose).hex() for purpose in purposes}

    @cached_property
    def _seed(self) -> bytes:
        return self._get_the_seed()


class HandedOver:
    """The few secrets that a session key was given."""

    def __init__(self, by_label: Mapping[str, str]) -> None:
        self._by_label = by_label

    def of(self, purpose: bytes) -> bytes | None:
        secret = self._by_label.get(_label(purpose))
        return bytes.fromhex(secret) if secret else None


def _label(purpose: bytes) -> str:
    return keccak(purpose)[:8].hex()
