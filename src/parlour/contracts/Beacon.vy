# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title The beacon
@license MIT
@notice Gives the draw for a moment that is already fixed: the randomness of the first round that
        is published more than `MARGIN` seconds after it. Anyone may relay a round.
@dev The scheme is that of drand's `evmnet`: BLS on BN254 with signatures in G1, hashed to the
     curve as in RFC 9380. Assumes that the key's holders sign no round early, and that the chain's
     clock is never more than `MARGIN` behind theirs.
"""

from parlour.contracts import refusal


event Relayed:
    round: indexed(uint256)
    draw: uint256


P: constant(uint256) = 21888242871839275222246405745257275088696311157297823662689037894645226208583
MINUS_G2: constant(uint256[4]) = [
    11559732032986387107991004021392285783925812861821192530917403151452391805634,
    10857046999023057135944570762232829481370756359578518086990519993285655852781,
    17805874995975841540914202342111839520379459829704422454583296818431106115052,
    13392588948715843804641432497768002650278120570034223513918757245338268106653,
]
# The tag, then its length.
TAG: constant(Bytes[44]) = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_\x2b"
# The Shallue-van de Woestijne constants for Z = 1: -1/2, the even root of -12, and -16/3.
C2: constant(uint256) = 10944121435919637611123202872628637544348155578648911831344518947322613104291
C3: constant(uint256) = 8815841940592487685674414971303048083897117035520822607866
C4: constant(uint256) = 7296080957279758407415468581752425029565437052432607887563012631548408736189
MODEXP: constant(address) = 0x0000000000000000000000000000000000000005
PAIRING: constant(address) = 0x0000000000000000000000000000000000000008

KEY: public(immutable(uint256[4]))
GENESIS: public(immutable(uint256))
PERIOD: public(immutable(uint256))
MARGIN: public(immutable(uint256))

draws: public(HashMap[uint256, uint256])


@deploy
def __init__(key: uint256[4], genesis: uint256, period: uint256, margin: uint256):
    """
    @param key A point of G2, in EIP-197's order.
    @param genesis The time of round 1.
    """
    KEY = key
    GENESIS = genesis
    PERIOD = period
    MARGIN = margin


@external
def relay(round: uint64, signature: uint256[2]):
    """
    @notice Records a round, if the signature is the key's.
    """
    point: uint256[2] = self._hash_to_curve(keccak256(slice(convert(round, bytes32), 24, 8)))
    ran: bool = False
    paired: Bytes[32] = b""
    # The gas is limited because the precompile burns all it has on a point that is off the curve.
    ran, paired = raw_call(
        PAIRING,
        abi_encode(signature, MINUS_G2, point, KEY),
        gas=500_000,
        max_outsize=32,
        is_static_call=True,
        revert_on_failure=False,
    )
    if not ran or convert(paired, uint256) != 1:
        refusal.because(refusal.BAD_SIGNATURE)

    draw: uint256 = convert(sha256(abi_encode(signature)), uint256)
    self.draws[convert(round, uint256)] = draw
    log Relayed(round=convert(round, uint256), draw=draw)


@external
@view
def draw(moment: uint256) -> uint256:
    """
    @notice Refused until the moment's round has been relayed.
    """
    drawn: uint256 = self.draws[self._round_for(moment)]
    if drawn == 0:
        refusal.because(refusal.NO_DRAW_YET)
    return drawn


@external
@view
def round_for(moment: uint256) -> uint256:
    """
    @return The round that must be relayed before the moment has a draw.
    """
    return self._round_for(moment)


@internal
@view
def _round_for(moment: uint256) -> uint256:
    return (moment + MARGIN - GENESIS) // PERIOD + 2


@internal
@view
def _hash_to_curve(message: bytes32) -> uint256[2]:
    # `expand_message_xmd` to 96 bytes, which make two field elements of 48 bytes each.
    padding: Bytes[136] = slice(abi_encode(empty(uint256[5])), 0, 136)
    seed: bytes32 = keccak256(concat(padding, message, b"\x00\x60\x00", TAG))
    one: bytes32 = keccak256(concat(seed, b"\x01", TAG))
    two: bytes32 = keccak256(concat(seed ^ one, b"\x02", TAG))
    three: bytes32 = keccak256(concat(seed ^ two, b"\x03", TAG))
    middle: uint256 = convert(two, uint256)
    u: uint256 = self._plus(self._times(convert(one, uint256), 2**128), middle >> 128)
    v: uint256 = self._plus(self._times(middle << 128, 2**128), convert(three, uint256))
    return ecadd(self._map_to_curve(u), self._map_to_curve(v))


@internal
@view
def _map_to_curve(u: uint256) -> uint256[2]:
    scaled: uint256 = self._times(self._times(u, u), 4)
    minus: uint256 = self._plus(1, P - scaled)
    plus: uint256 = self._plus(1, scaled)
    inverse: uint256 = self._power(self._times(minus, plus), P - 2)
    offset: uint256 = self._times(self._times(u, minus), self._times(inverse, C3))
    ratio: uint256 = self._times(self._times(plus, plus), inverse)
    candidates: uint256[3] = [
        self._plus(C2, P - offset),
        self._plus(C2, offset),
        self._plus(1, self._times(self._times(ratio, ratio), C4)),
    ]
    point: uint256[2] = [0, 0]
    for x: uint256 in candidates:  # At least one is on the curve.
        square: uint256 = self._plus(self._times(self._times(x, x), x), 3)
        y: uint256 = self._power(square, (P + 1) // 4)
        point = [x, y if y % 2 == u % 2 else P - y]
        if self._times(y, y) == square:
            break
    return point


@internal
@view
def _power(base: uint256, exponent: uint256) -> uint256:
    size: uint256 = 32
    query: Bytes[192] = abi_encode(size, size, size, base, exponent, P)
    return convert(raw_call(MODEXP, query, max_outsize=32, is_static_call=True), uint256)


@internal
@pure
def _plus(a: uint256, b: uint256) -> uint256:
    return uint256_addmod(a, b, P)


@internal
@pure
def _times(a: uint256, b: uint256) -> uint256:
    return uint256_mulmod(a, b, P)
