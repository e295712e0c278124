# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A token of six decimals, with the quirks that real ones have
"""

decimals: public(constant(uint8)) = 6
balanceOf: public(HashMap[address, uint256])
allowance: public(HashMap[address, HashMap[address, uint256]])
silent: bool
fee: uint256
blocked: address
hook: Bytes[256]
declines: bool
reentered: public(bool)


@external
def behave(silent: bool, fee: uint256, blocked: address, hook: Bytes[256], declines: bool):
    self.declines = declines
    self.silent = silent
    self.fee = fee
    self.blocked = blocked
    self.hook = hook


@external
def mint(to: address, amount: uint256):
    self.balanceOf[to] += amount


@external
def approve(spender: address, amount: uint256):
    assert amount == 0 or self.allowance[msg.sender][spender] == 0
    self.allowance[msg.sender][spender] = amount


@external
@raw_return
def transfer(to: address, amount: uint256) -> Bytes[32]:
    return self._move(msg.sender, to, amount)


@external
@raw_return
def transferFrom(owner: address, to: address, amount: uint256) -> Bytes[32]:
    self.allowance[owner][msg.sender] -= amount
    return self._move(owner, to, amount)


@internal
def _move(owner: address, to: address, amount: uint256) -> Bytes[32]:
    assert self.blocked not in [owner, to]
    if self.declines:
        return abi_encode(False)
    if len(self.hook) != 0:
        self.reentered = raw_call(msg.sender, self.hook, revert_on_failure=False) or self.reentered
    self.balanceOf[owner] -= amount
    self.balanceOf[to] += amount - self.fee
    if self.silent:
        return b""
    return abi_encode(True)
