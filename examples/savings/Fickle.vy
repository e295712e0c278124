# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A strategy for the story, which behaves until its author tells it to ask for more than a cap
@license MIT
"""

author: public(immutable(address))
is_greedy: bool


@deploy
def __init__():
    author = msg.sender


@external
def turn_greedy():
    assert msg.sender == author
    self.is_greedy = True


@external
@view
def advise(amounts: uint256[3], prices: uint256[3], caps: uint256[3]) -> uint256[3]:
    return [10_000 if self.is_greedy else caps[0], 0, 0]
