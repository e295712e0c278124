# pragma version ==0.4.3
"""
@title Chips
@license MIT
@notice Games count whole chips. This module alone turns them into units of the token.
@dev Assumes that balances change only by transfers, so no rebasing token. The token may return
     nothing, and may call back: whatever calls `take` or `pay` is `@nonreentrant` and calls it last.
"""

from ethereum.ercs import IERC20

from parlour.contracts import refusal

TOKEN: immutable(IERC20)
CHIP: immutable(uint256)


@deploy
def __init__(token: address, chip: uint256):
    if chip == 0 or not token.is_contract:
        refusal.because(refusal.BAD_SETTING)
    TOKEN = IERC20(token)
    CHIP = chip


@internal
def take(player: address, amount: uint256):
    if amount == 0:
        return
    units: uint256 = amount * CHIP
    expected: uint256 = staticcall TOKEN.balanceOf(self) + units
    sent: bool = extcall TOKEN.transferFrom(
        player, self, units, default_return_value=True, skip_contract_check=True
    )
    if not sent or staticcall TOKEN.balanceOf(self) < expected:
        refusal.because(refusal.TOKEN_FELL_SHORT)


@internal
def pay(player: address, amount: uint256):
    if amount == 0:
        return
    if not extcall TOKEN.transfer(player, amount * CHIP, default_return_value=True):
        refusal.because(refusal.TOKEN_FELL_SHORT)
