# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A plain vault for the story. Whatever is sent to it is its yield.
@license MIT
"""

from ethereum.ercs import IERC20
from snekmate.extensions import erc4626

initializes: erc4626
exports: erc4626.__interface__


@deploy
def __init__(asset: IERC20):
    erc4626.__init__("Lender", "LEND", asset, 0, "Lender", "1")
