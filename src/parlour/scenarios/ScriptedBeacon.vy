# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A beacon whose draw a scenario dictates
@license MIT
@notice For throwaway chains only: anyone may set the draw.
"""

from parlour.contracts import refusal

scripted: bool
drawn: uint256


@external
def script(scripted: bool, drawn: uint256):
    """
    @notice Makes `drawn` the draw of every moment or, without `scripted`, leaves none with a draw.
    """
    self.scripted = scripted
    self.drawn = drawn


@external
@view
def draw(moment: uint256) -> uint256:
    if not self.scripted:
        refusal.because(refusal.NO_DRAW_YET)
    return self.drawn


@external
@pure
def round_for(moment: uint256) -> uint256:
    """
    @return 0, since it has no rounds and signs nothing.
    """
    return 0
