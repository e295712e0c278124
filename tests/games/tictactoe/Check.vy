# pragma version ==0.4.3
# pragma evm-version cancun

from parlour.games.tictactoe.contracts import grid


@external
@pure
def fault(layout: grid.Layout, level: uint256) -> uint256:
    return grid.fault(layout, level)
