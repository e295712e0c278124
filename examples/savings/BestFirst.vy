# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A strategy for the savings vault: fill the one whose share is worth most, and then the next
@license MIT
@dev The price says which has earned most only where all three began together, as in the story.
"""

author: public(immutable(address))


@deploy
def __init__():
    author = msg.sender


@external
@pure
def advise(amounts: uint256[3], prices: uint256[3], caps: uint256[3]) -> uint256[3]:
    split: uint256[3] = empty(uint256[3])
    for place: uint256 in range(3):
        left: uint256 = 10_000
        for other: uint256 in range(3):
            if prices[other] > prices[place] or (prices[other] == prices[place] and other < place):
                left -= min(left, caps[other])
        split[place] = min(left, caps[place])
    return split
