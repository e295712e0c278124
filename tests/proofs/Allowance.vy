# pragma version ==0.4.3
"""
@title A session key keeps to its expiry, its room and its allowance
"""

from parlour.contracts import forwarded
from parlour.contracts import sessions
from tests.proofs import claims

initializes: sessions


@external
def check_a_key(
    player: address,
    sender: address,
    limit: uint64,
    expiry: uint64,
    allowance: uint128,
    room: uint256,
    cost: uint256,
    now: uint64,
):
    claims.set_the_clock(now)
    key: address = sender
    if sender == forwarded.FORWARDER:
        key = forwarded.sender()
    claims.assume(player != sender and player != key)
    terms: uint256 = convert(limit, uint256) << 192 | convert(expiry, uint256) << 128
    sessions.grants[player][key] = terms | convert(allowance, uint256)
    sessions.check(player, sender, cost, room)
    claims.claim(block.timestamp < convert(expiry, uint256))
    claims.claim(limit == 0 or convert(limit, uint256) == room)
    claims.claim(cost <= convert(allowance, uint256))
    claims.claim(sessions.grants[player][key] == terms | unsafe_sub(convert(allowance, uint256), cost))
