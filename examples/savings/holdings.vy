# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title What the vault holds: idle assets, and shares in a fixed list of other vaults
@license MIT
@dev It keeps its own books and never reads its balances, so a donation changes nothing.
     Assumes that the listed vaults follow ERC-4626 and take no fee on the way in or out.
"""

from ethereum.ercs import IERC20
from ethereum.ercs import IERC4626

PLACES: constant(uint256) = 3
WHOLE: constant(uint256) = 10_000
# What one rebalance may lose to rounding, in the asset's smallest unit.
MOST_ROUNDING: constant(uint256) = 100

ASSET: immutable(IERC20)
VAULTS: public(immutable(IERC4626[PLACES]))
# The most that each may be given, in parts of `WHOLE`.
CAPS: public(immutable(uint256[PLACES]))

idle: public(uint256)
held: uint256[PLACES]
# For each saver who has left in kind, the shares of each vault that it would not transfer.
set_aside: public(HashMap[address, uint256[PLACES]])


@deploy
def __init__(asset: IERC20, vaults: IERC4626[PLACES], caps: uint256[PLACES]):
    for vault: IERC4626 in vaults:
        assert staticcall vault.asset() == asset.address, "A listed vault is for another asset."
    ASSET = asset
    VAULTS = vaults
    CAPS = caps


@external
@view
def invested() -> uint256[PLACES]:
    """
    @return The assets in each listed vault.
    """
    return self.amounts()


@external
@nonreentrant
def claim_in_kind(place: uint256):
    """
    @notice Sends the shares of one listed vault that were set aside for the sender, once it transfers again.
    """
    shares: uint256 = self.set_aside[msg.sender][place]
    self.set_aside[msg.sender][place] = 0
    assert extcall IERC20(VAULTS[place].address).transfer(msg.sender, shares, default_return_value=True)


@internal
@view
def amounts() -> uint256[PLACES]:
    amounts: uint256[PLACES] = empty(uint256[PLACES])
    for n: uint256 in range(PLACES):
        if self.held[n] != 0:
            amounts[n] = staticcall VAULTS[n].convertToAssets(self.held[n])
    return amounts


@internal
@view
def total() -> uint256:
    total: uint256 = self.idle
    amounts: uint256[PLACES] = self.amounts()
    for amount: uint256 in amounts:
        total += amount
    return total


@internal
@view
def available() -> uint256:
    """
    @dev Nothing while a listed vault cannot pay in full. Otherwise whoever left first would take all that is
         sound, and leave the others with what is not.
    """
    amounts: uint256[PLACES] = self.amounts()
    available: uint256 = self.idle
    for n: uint256 in range(PLACES):
        if self._available_in(n) < amounts[n]:
            return 0
        available += amounts[n]
    return available


@internal
def take(owner: address, assets: uint256):
    expected: uint256 = staticcall ASSET.balanceOf(self) + assets
    assert extcall ASSET.transferFrom(owner, self, assets, default_return_value=True)
    assert staticcall ASSET.balanceOf(self) >= expected, "The asset takes a fee on transfer."
    self.idle += assets


@internal
def pay(receiver: address, assets: uint256):
    assert assets <= self.available(), "A listed vault cannot pay now. Use redeem_in_kind."
    for n: uint256 in range(PLACES):
        if self.idle < assets:
            self._withdraw(n, assets - self.idle)
    self.idle -= assets
    assert extcall ASSET.transfer(receiver, assets, default_return_value=True)


@internal
def pay_in_kind(receiver: address, part: uint256, whole: uint256):
    """
    @dev That part of the idle assets and of each vault's shares. It asks the vaults only to transfer, and sets
         aside what one will not.
    """
    for n: uint256 in range(PLACES):
        shares: uint256 = self.held[n] * part // whole
        self.held[n] -= shares
        if shares != 0 and not self._sends(n, receiver, shares):
            self.set_aside[receiver][n] += shares
    assets: uint256 = self.idle * part // whole
    self.idle -= assets
    assert extcall ASSET.transfer(receiver, assets, default_return_value=True)


@internal
def rebalance(split: uint256[PLACES]):
    total: uint256 = self.total()
    amounts: uint256[PLACES] = self.amounts()
    for n: uint256 in range(PLACES):
        if amounts[n] > total * split[n] // WHOLE:
            self._withdraw(n, amounts[n] - total * split[n] // WHOLE)
    for n: uint256 in range(PLACES):
        if amounts[n] < total * split[n] // WHOLE:
            self._deposit(n, total * split[n] // WHOLE - amounts[n])
    assert self.total() + MOST_ROUNDING >= total, "Moving the assets would lose some of them."


@internal
def _sends(n: uint256, receiver: address, shares: uint256) -> bool:
    call: Bytes[68] = abi_encode(receiver, shares, method_id=method_id("transfer(address,uint256)"))
    has_run: bool = False
    reply: Bytes[32] = b""
    has_run, reply = raw_call(VAULTS[n].address, call, max_outsize=32, revert_on_failure=False)
    return has_run and (len(reply) == 0 or convert(reply, bool))


@internal
@view
def _available_in(n: uint256) -> uint256:
    if self.held[n] == 0:
        return 0
    return min(staticcall VAULTS[n].convertToAssets(self.held[n]), staticcall VAULTS[n].maxWithdraw(self))


@internal
def _withdraw(n: uint256, wanted: uint256):
    assets: uint256 = min(wanted, self._available_in(n))
    if assets != 0:
        shares: uint256 = extcall VAULTS[n].withdraw(assets, self, self)
        self.held[n] -= shares
        self.idle += assets


@internal
def _deposit(n: uint256, wanted: uint256):
    assets: uint256 = min(min(wanted, self.idle), staticcall VAULTS[n].maxDeposit(self))
    if assets != 0:
        self.idle -= assets
        assert extcall ASSET.approve(VAULTS[n].address, assets, default_return_value=True)
        shares: uint256 = extcall VAULTS[n].deposit(assets, self)
        self.held[n] += shares
