"""drand's time-lock scheme on BN254: a word is encrypted to a future round, and that round's signature decrypts it.

It is Boneh and Franklin's identity-based encryption with the Fujisaki-Okamoto transform, as in "tlock: Practical Timelock
Encryption from Threshold BLS" (Gailly, Melissaris and Romailler, 2023). `shell/seals/timelock.ts` does the same.
A lock is U, a point of G2 in EIP-197's order; V, the masked `sigma`; and W, the masked word.
"""

from functools import lru_cache
from itertools import count
from typing import Any

from parlour.chain import bls
from parlour.chain.curve import P, Point, Q
from parlour.core.types import keccak, words

PublicKey = tuple[int, int, int, int]


def lock(key: PublicKey, round: int, word: bytes, sigma: bytes) -> bytes:
    """Encrypts 32 bytes to a round. `sigma` is 32 bytes that are secret, and never used for another word."""
    from py_ecc import optimized_bn128 as bn

    r = _scalar(sigma, word)
    x, y = bn.normalize(bn.multiply(bn.G2, r))
    u = words(*map(int, (x.coeffs[1], x.coeffs[0], y.coeffs[1], y.coeffs[0])))
    return u + _xor(sigma, _mask(_pairing_for(key, round) ** r)) + masked(word, sigma)


def unlock(signature: Point, locked: bytes) -> bytes | None:
    """The word in a lock, or `None` if it is no lock for the round that has this signature."""
    from py_ecc import optimized_bn128 as bn

    numbers = [int.from_bytes(locked[at : at + 32]) for at in range(0, 128, 32)]
    u = _in_g2(*numbers)
    if not bn.is_on_curve(u, bn.b2) or not bn.is_on_curve(_in_g1(signature), bn.b):
        return None
    sigma = _xor(locked[128:160], _mask(bn.pairing(u, _in_g1(signature))))
    word = unlock_with_sigma(locked, sigma)
    return word if bn.eq(bn.multiply(bn.G2, _scalar(sigma, word)), u) else None


def unlock_with_sigma(locked: bytes, sigma: bytes) -> bytes:
    """The word in a lock, for whoever made it."""
    return masked(locked[160:], sigma)


def masked(word: bytes, sigma: bytes) -> bytes:
    """The last part of a lock. Masking it again gives the word back."""
    return _xor(word, keccak(b"IBE-H4" + sigma))


@lru_cache(maxsize=64)
def _pairing_for(key: PublicKey, round: int) -> Any:
    from py_ecc import optimized_bn128 as bn

    return bn.pairing(_in_g2(*key), _in_g1(bls.hash_to_curve(keccak(round.to_bytes(8)))))


def _scalar(sigma: bytes, word: bytes) -> int:
    """A hash of both that is below the group's order."""
    seed = keccak(b"IBE-H3" + sigma + word)
    hashes = (keccak(attempt.to_bytes(2, "little") + seed) for attempt in count(1))
    numbers = (int.from_bytes(bytes([hashed[0] >> 2]) + hashed[1:]) for hashed in hashes)
    return next(number for number in numbers if number < Q)


def _mask(paired: Any) -> bytes:
    """The hash of a pairing's result, which is written in the tower of fields, highest part first.

    py_ecc has it as a polynomial in w, where w^6 = 9 + i.
    """
    terms = [int(each) for each in paired.coeffs]
    parts = [
        words(terms[power + 6], (terms[power] + 9 * terms[power + 6]) % P) for power in (5, 3, 1, 4, 2, 0)
    ]
    return keccak(b"IBE-H2" + b"".join(parts))


def _in_g1(point: Point) -> Any:
    from py_ecc.optimized_bn128 import FQ

    return FQ(point[0]), FQ(point[1]), FQ.one()


def _in_g2(x_imaginary: int, x_real: int, y_imaginary: int, y_real: int) -> Any:
    from py_ecc.optimized_bn128 import FQ2

    return FQ2([x_real, x_imaginary]), FQ2([y_real, y_imaginary]), FQ2.one()


def _xor(a: bytes, b: bytes) -> bytes:
    return (int.from_bytes(a) ^ int.from_bytes(b)).to_bytes(32)
