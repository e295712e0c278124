"""Proofs of secret transfers, as `Vault.vy` checks them. Every proof draws fresh randomness."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from typing import NamedTuple

from parlour.chain.bls import hash_to_curve
from parlour.chain.curve import ZERO, G, Point, Q, add, multiply, negate
from parlour.core.types import keccak, words
from parlour.kit import Address, Refusal

DOMAIN = b"Parlour secret points 1"
H = hash_to_curve(b"H", DOMAIN)

Ciphertext = tuple[Point, Point]
Answer = Callable[[int], list[int]]
"""Given the challenge, the words that one part adds to the proof."""


class Kind(IntEnum):
    TRANSFER = 0
    MERGE_AND_TRANSFER = 1
    SURRENDER = 2


class Slot(NamedTuple):
    tank: Address
    key: Point
    gets_it: bool


@dataclass(frozen=True, kw_only=True)
class Statement:
    chain_id: int
    contract: Address
    game: int
    kind: Kind
    tank: Address
    nonce: int
    deposit: int
    withdraw: int
    bits: tuple[int, int]
    """Of the amount, and of the new balance."""
    vault: Ciphertext
    slots: Sequence[Slot]


def purpose_of_the_key(game: int) -> bytes:
    """Which of a player's secrets their vault key in that game comes from."""
    return DOMAIN + words(game)


def secret_from(derived: bytes) -> int:
    return int.from_bytes(derived) % (Q - 1) + 1


def public_key(secret: int) -> Point:
    return multiply(H, pow(secret, -1, Q))


def merged(vault: Ciphertext, inbox: Ciphertext) -> Ciphertext:
    return add(vault[0], inbox[0]), add(vault[1], inbox[1])


def decrypt(secret: int, sealed: Ciphertext, most: int) -> int:
    point, minus_one = add(sealed[0], multiply(sealed[1], -secret)), negate(G)
    for value in range(most + 1):
        if point == ZERO:
            return value
        point = add(point, minus_one)
    raise Refusal("This key does not open that tank's sealed points.")


def prove(statement: Statement, secret: int, amount: int, balance: int) -> list[int]:
    """Makes a transfer's proof. `balance` is what the vault will hold afterwards."""
    it, key = statement, public_key(secret)
    header = (
        it.chain_id,
        int(it.contract, 16),
        it.game,
        it.kind,
        int(it.tank, 16),
        it.nonce,
        it.deposit,
        it.withdraw,
    )
    proof = _Proof(
        keccak(keccak(DOMAIN) + words(*header, *it.bits, len(it.slots), *key, *it.vault[0], *it.vault[1]))
    )
    whole, whole_blind = proof.in_bits(amount, it.bits[0])
    kept, kept_blind = proof.in_bits(balance, it.bits[1])
    blinds = kept_blind
    for slot in it.slots:
        value, blind = amount * slot.gets_it, _random()
        sealed = _sum((G, value), (H, blind))
        proof.either(sealed, whole, slot.gets_it, blind - whole_blind * slot.gets_it)
        proof.handle(slot.tank, slot.key, sealed, value, blind)
        blinds += blind
    proof.handle(it.tank, key, kept, balance, kept_blind)
    proof.balanced(key, it.vault[1], secret, -blinds)
    e = int.from_bytes(proof.transcript) % Q
    return [e, *it.bits, *(word for answer in proof.answers for word in answer(e))]


class _Proof:
    """A proof in the making. Each part commits now, and answers once the one challenge is known."""

    def __init__(self, transcript: bytes) -> None:
        self.transcript = transcript
        self.answers: list[Answer] = []

    def in_bits(self, value: int, bits: int) -> tuple[Point, int]:
        total, total_blind = ZERO, 0
        for place in reversed(range(bits)):
            bit, blind = value >> place & 1, _random()
            commitment = _sum((G, bit), (H, blind))
            self.either(commitment, G, bool(bit), blind)
            total, total_blind = add(add(total, total), commitment), 2 * total_blind + blind
        return total, total_blind

    def either(self, c: Point, x: Point, is_x: bool, witness: int) -> None:
        """Proves one of two statements. The false one is simulated, under a share of the challenge that is chosen first."""
        nonce, false_e, false_z = _random(), _random(), _random()
        true, false = multiply(H, nonce), _sum((H, false_z), (c if is_x else add(c, negate(x)), false_e))
        self._absorb(*c, *(false + true if is_x else true + false))

        def answer(e: int) -> list[int]:
            true_e = (e - false_e) % Q
            true_z = (nonce - true_e * witness) % Q
            return [*c, false_e, false_z, true_z] if is_x else [*c, true_e, true_z, false_z]

        self.answers.append(answer)

    def handle(self, tank: Address, key: Point, c: Point, value: int, blind: int) -> None:
        d, for_value, for_blind = multiply(key, blind), _random(), _random()
        self._absorb(
            int(tank, 16), *key, *c, *d, *_sum((G, for_value), (H, for_blind)), *multiply(key, for_blind)
        )
        self.answers.append(lambda e: [*d, (for_value - e * value) % Q, (for_blind - e * blind) % Q])

    def balanced(self, key: Point, old_d: Point, secret: int, blind: int) -> None:
        for_secret, for_blind = _random(), _random()
        self._absorb(*multiply(key, for_secret), *_sum((old_d, for_secret), (H, for_blind)))
        self.answers.append(lambda e: [(for_secret - e * secret) % Q, (for_blind - e * blind) % Q])

    def _absorb(self, *numbers: int) -> None:
        self.transcript = keccak(self.transcript + words(*numbers))


def _sum(*terms: tuple[Point, int]) -> Point:
    return reduce(add, (multiply(point, scalar) for point, scalar in terms))


def _random() -> int:
    return secrets.randbelow(Q)
