"""BN254's G1 on plain integers, as the EVM's precompiles have it.

py_ecc wraps each coordinate in an object, which makes it several times too slow for a prover.
This is not constant-time: it guards game secrets, never a wallet's key.
"""

P = 21888242871839275222246405745257275088696311157297823662689037894645226208583
Q = 21888242871839275222246405745257275088548364400416034343698204186575808495617
"""The order of the group."""

Point = tuple[int, int]
ZERO: Point = (0, 0)
G: Point = (1, 2)

_Jacobian = tuple[int, int, int]


def add(a: Point, b: Point) -> Point:
    return _affine(_add((*a, int(a != ZERO)), b))


def negate(point: Point) -> Point:
    return point[0], -point[1] % P


def multiply(point: Point, scalar: int) -> Point:
    total = (0, 0, 0)
    for bit in bin(scalar % Q)[2:]:
        total = _double(total)
        if bit == "1":
            total = _add(total, point)
    return _affine(total)


def _double(point: _Jacobian) -> _Jacobian:
    x, y, z = point
    y2 = y * y % P
    s, m = 4 * x * y2 % P, 3 * x * x % P
    x3 = (m * m - 2 * s) % P
    return x3, (m * (s - x3) - 8 * y2 * y2) % P, 2 * y * z % P


def _add(a: _Jacobian, b: Point) -> _Jacobian:
    x, y, z = a
    if b == ZERO:
        return a
    if z == 0:
        return (*b, 1)
    z2 = z * z % P
    h, r = (b[0] * z2 - x) % P, (b[1] * z2 * z - y) % P
    if h == 0:
        return _double(a) if r == 0 else (0, 0, 0)
    h2 = h * h % P
    h3, v = h * h2 % P, x * h2 % P
    x3 = (r * r - h3 - 2 * v) % P
    return x3, (r * (v - x3) - y * h3) % P, z * h % P


def _affine(point: _Jacobian) -> Point:
    x, y, z = point
    if z == 0:
        return ZERO
    inverse = pow(z, -1, P)
    return x * inverse**2 % P, y * inverse**3 % P
