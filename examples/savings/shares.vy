# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title The price of a share, and the author's part of the yield
@license MIT
@dev `total` is always the vault's assets. There are a million virtual shares and one virtual asset, so
     that nobody can make a share so dear that a deposit rounds to nothing.
"""

from snekmate.tokens import erc20
from snekmate.utils import math

uses: erc20

DECIMALS_ADDED: constant(uint8) = 6
VIRTUAL: constant(uint256) = 10**6
ONE: constant(uint256) = 10**36
FEE_PERCENT: constant(uint256) = 10

# The highest price so far, times `ONE`. Only a rise above it is yield, so no loss is paid for twice.
high_water: uint256


@deploy
def __init__():
    self.high_water = ONE // VIRTUAL


@internal
@view
def of_assets(assets: uint256, total: uint256, author: address, rounds_up: bool) -> uint256:
    return math._mul_div(assets, self._supply() + self._fee(total, author), total + 1, rounds_up)


@internal
@view
def to_assets(shares: uint256, total: uint256, author: address, rounds_up: bool) -> uint256:
    return math._mul_div(shares, total + 1, self._supply() + self._fee(total, author), rounds_up)


@internal
def pay_the_author(total: uint256, author: address):
    """
    @dev Call it before the assets, the shares or the author change.
    """
    fee: uint256 = self._fee(total, author)
    if fee != 0:
        erc20._mint(author, fee)
    self.high_water = max(self.high_water, math._mul_div(total + 1, ONE, self._supply(), True))


@internal
@view
def _fee(total: uint256, author: address) -> uint256:
    """
    @dev The shares that are worth the author's part of the yield since it was last paid.
    """
    at_high_water: uint256 = math._mul_div(self._supply(), self.high_water, ONE, True)
    if author == empty(address) or total + 1 <= at_high_water:
        return 0
    fee: uint256 = (total + 1 - at_high_water) * FEE_PERCENT // 100
    return math._mul_div(fee, self._supply(), total + 1 - fee, False)


@internal
@view
def _supply() -> uint256:
    return erc20.totalSupply + VIRTUAL
