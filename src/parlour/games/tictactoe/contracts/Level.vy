# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title The standard level
@license MIT
@notice What clients deploy for a bidder. Any contract with these two functions can be proposed.
"""

from parlour.games.tictactoe.contracts import grid

author: public(immutable(address))
layout: public(immutable(grid.Layout))


@deploy
def __init__(player: address, drawn: grid.Layout):
    author = player
    layout = drawn
