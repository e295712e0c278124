# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A vault that has lent out all that it holds
"""

from ethereum.ercs import IERC20
from snekmate.extensions import erc4626

initializes: erc4626
exports: (
    erc4626.asset,
    erc4626.convertToAssets,
    erc4626.deposit,
    erc4626.maxDeposit,
    erc4626.erc20.balanceOf,
)

is_frozen: bool


@deploy
def __init__(asset: IERC20):
    erc4626.__init__("Dry", "DRY", asset, 0, "Dry", "1")


@external
@view
def maxWithdraw(owner: address) -> uint256:
    return 0


@external
def freeze(is_frozen: bool):
    self.is_frozen = is_frozen


@external
def transfer(to: address, amount: uint256) -> bool:
    assert not self.is_frozen
    erc4626.erc20._transfer(msg.sender, to, amount)
    return True
