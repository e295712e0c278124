# pragma version ==0.4.3
"""
@title The three equations of a secret transfer
@license MIT
@dev Each works out what the prover must have committed to, given the challenge `e` and the
     responses, and absorbs that into the transcript. The precompiles refuse any point that is not
     canonical and on the curve. This composition of published parts is not audited.
"""

from parlour.contracts import refusal
from parlour.games.tanks.contracts import refusals

P: constant(uint256) = 21888242871839275222246405745257275088696311157297823662689037894645226208583
Q: constant(uint256) = 21888242871839275222246405745257275088548364400416034343698204186575808495617
G: constant(uint256[2]) = [1, 2]
# The message "H" hashed to the curve as the beacon does it, under the tag "Parlour secret points 1".
H: constant(uint256[2]) = [
    14613162279834988144359548035000183047393911672272565900803768053512194004194,
    1724678092477148454450060880149847893284725869545938229840389506133469864502,
]


@internal
@view
def either(
    transcript: bytes32, e: uint256, c: uint256[2], x: uint256[2], e0: uint256, z0: uint256, z1: uint256
) -> bytes32:
    """
    @dev OR: `c` commits to 0, or to what `x` commits to.
    """
    r0: uint256[2] = self._combine(z0, H, e0, c)
    r1: uint256[2] = self._combine(z1, H, uint256_addmod(e, Q - e0, Q), self.minus(c, x))
    return keccak256(abi_encode(transcript, c, r0, r1))


@internal
@view
def handle(
    transcript: bytes32,
    e: uint256,
    tank: address,
    key: uint256[2],
    c: uint256[2],
    d: uint256[2],
    zv: uint256,
    zr: uint256,
) -> bytes32:
    """
    @dev HANDLE: `d` has the randomness of `c`, so the holder of `key` can open the two.
    """
    t0: uint256[2] = ecadd(self._combine(zv, G, zr, H), ecmul(c, e))
    t1: uint256[2] = self._combine(zr, key, e, d)
    return keccak256(abi_encode(transcript, tank, key, c, d, t0, t1))


@internal
@view
def balanced(
    transcript: bytes32,
    e: uint256,
    key: uint256[2],
    old_d: uint256[2],
    z: uint256[2],
    zs: uint256,
    zp: uint256,
) -> bytes32:
    """
    @dev BALANCE: the prover holds `key`, and `z`, which is all that came in less all that went out, hides 0.
    """
    u0: uint256[2] = self._combine(zs, key, e, H)
    u1: uint256[2] = ecadd(self._combine(zs, old_d, zp, H), ecmul(z, e))
    return keccak256(abi_encode(transcript, u0, u1))


@internal
@view
def minus(a: uint256[2], b: uint256[2]) -> uint256[2]:
    return ecadd(a, [b[0], (P - b[1]) % P])


@internal
@pure
def is_key(point: uint256[2]) -> bool:
    cube: uint256 = uint256_mulmod(uint256_mulmod(point[0], point[0], P), point[0], P)
    return max(point[0], point[1]) < P and uint256_mulmod(point[1], point[1], P) == uint256_addmod(cube, 3, P)


@internal
@view
def _combine(a: uint256, first: uint256[2], b: uint256, second: uint256[2]) -> uint256[2]:
    if max(a, b) >= Q:
        refusal.because(refusals.BAD_PROOF)
    return ecadd(ecmul(first, a), ecmul(second, b))
