# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Somebody else's token, which has permits (ERC-2612)
"""

from snekmate.auth import ownable
from snekmate.tokens import erc20

initializes: ownable
initializes: erc20[ownable := ownable]
exports: erc20.__interface__


@deploy
def __init__():
    ownable.__init__()
    erc20.__init__("Dollar", "USD", 18, "Dollar", "1")
