# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A strategy for the savings vault: a third in each, as far as its cap allows
@license MIT
"""

author: public(immutable(address))


@deploy
def __init__():
    author = msg.sender


@external
@pure
def advise(amounts: uint256[3], prices: uint256[3], caps: uint256[3]) -> uint256[3]:
    return [min(caps[0], 3333), min(caps[1], 3333), min(caps[2], 3333)]
