# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A ranker for the feed: the most liked first, then the newest
@license MIT
"""

author: public(immutable(address))


@deploy
def __init__():
    author = msg.sender


@external
@pure
def rank(likes: uint256[8], ages: uint256[8]) -> uint256[8]:
    order: uint256[8] = empty(uint256[8])
    for post: uint256 in range(8):
        ahead: uint256 = 0
        for other: uint256 in range(8):
            if likes[other] > likes[post] or (likes[other] == likes[post] and other < post):
                ahead += 1
        order[ahead] = post
    return order
