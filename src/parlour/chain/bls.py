"""The scheme of drand's `evmnet`: BLS on BN254, with signatures in G1.

`Beacon.vy` checks what this module signs. Hashing to the curve follows RFC 9380.
"""

from hashlib import sha256

from parlour.chain.curve import P, Point, add, multiply
from parlour.core.types import keccak, words

TAG = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"


def public_key(secret: int) -> tuple[int, int, int, int]:
    """A secret's public key, in EIP-197's order: imaginary parts first."""
    from py_ecc import optimized_bn128 as bn

    x, y = bn.normalize(bn.multiply(bn.G2, secret))
    return int(x.coeffs[1]), int(x.coeffs[0]), int(y.coeffs[1]), int(y.coeffs[0])


def sign(secret: int, round: int) -> Point:
    return multiply(hash_to_curve(keccak(round.to_bytes(8))), secret)


def randomness(signature: Point) -> int:
    return int.from_bytes(sha256(words(*signature)).digest())


def hash_to_curve(message: bytes, tag: bytes = TAG) -> Point:
    uniform = _expand(message, tag)
    return add(map_to_curve(int.from_bytes(uniform[:48]) % P), map_to_curve(int.from_bytes(uniform[48:]) % P))


def _expand(message: bytes, tag: bytes) -> bytes:
    """RFC 9380's `expand_message_xmd`, to 96 bytes."""
    tag += bytes([len(tag)])
    first = keccak(bytes(136) + message + b"\x00\x60\x00" + tag)
    blocks = [bytes(32)]
    for n in (1, 2, 3):
        blocks.append(keccak(bytes(a ^ b for a, b in zip(first, blocks[-1], strict=True)) + bytes([n]) + tag))
    return b"".join(blocks[1:])


def _root(square: int) -> int:
    return pow(square, (P + 1) // 4, P)


# The constants of the Shallue-van de Woestijne map, for y^2 = x^3 + 3 and Z = 1.
C2 = -pow(2, -1, P) % P
C3 = min(_root(-12 % P), P - _root(-12 % P), key=lambda root: root % 2)
C4 = -16 * pow(3, -1, P) % P


def candidates(u: int) -> tuple[int, int, int]:
    """Three values of x, of which at least one is on the curve."""
    minus, plus = (1 - 4 * u * u) % P, (1 + 4 * u * u) % P
    inverse = pow(minus * plus, P - 2, P)
    offset = u * minus * inverse * C3
    return (C2 - offset) % P, (C2 + offset) % P, (1 + C4 * (plus * plus * inverse) ** 2) % P


def map_to_curve(u: int) -> Point:
    for x in candidates(u):
        y = _root(x**3 + 3)
        if (y * y - x**3 - 3) % P == 0:
            break
    return x, y if y % 2 == u % 2 else P - y
