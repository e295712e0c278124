# pragma version ==0.4.3
"""
@title A token that only counts what its one holder has taken and paid
"""

held: public(uint256)


@external
@view
def balanceOf(holder: address) -> uint256:
    return self.held


@external
def transferFrom(sender: address, to: address, amount: uint256) -> bool:
    self.held += amount
    return True


@external
def transfer(to: address, amount: uint256) -> bool:
    self.held = unsafe_sub(self.held, amount)
    return True
