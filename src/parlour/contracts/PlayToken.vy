# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Play chips
@license MIT
@notice A token of no value that is its own faucet. Players top themselves up, so there is no
        minter to trust, and newcomers never queue for one account's nonce. Any call may come
        as a signed move.
"""

from ethereum.ercs import IERC20
from ethereum.ercs import IERC20Detailed
from snekmate.auth import ownable
from snekmate.tokens import erc20

from parlour.contracts import forwarded
from parlour.contracts import refusal

implements: IERC20
implements: IERC20Detailed
# The ERC-20 module insists on an owner. None of an owner's functions is exported.
initializes: ownable
initializes: erc20[ownable := ownable]
exports: (
    erc20.totalSupply,
    erc20.balanceOf,
    erc20.allowance,
    erc20.IERC20Detailed,
    forwarded.isTrustedForwarder,
)

DAY: constant(uint256) = 86400

RATION: public(immutable(uint256))
next_top_up: public(HashMap[address, uint256])


@deploy
def __init__(ration: uint256):
    """
    @param ration The balance that a top-up restores, in units of the token.
    """
    ownable.__init__()
    erc20.__init__("Parlour chips", "CHIP", 18, "Parlour chips", "1")
    RATION = ration


@external
def top_up():
    """
    @notice Brings the sender's balance up to the ration, once a day. Their first chips do not count as that.
    """
    player: address = forwarded.sender()
    held: uint256 = erc20.balanceOf[player]
    if block.timestamp < self.next_top_up[player] or held >= RATION:
        refusal.because(refusal.ALREADY_TOPPED_UP)
    is_a_newcomer: bool = self.next_top_up[player] == 0
    self.next_top_up[player] = block.timestamp + (0 if is_a_newcomer else DAY)
    erc20._mint(player, RATION - held)


@external
def approve(spender: address, amount: uint256) -> bool:
    """
    @notice Lets `spender` take that many units from the sender.
    """
    erc20._approve(forwarded.sender(), spender, amount)
    return True


@external
def transfer(to: address, amount: uint256) -> bool:
    """
    @notice Sends that many of the sender's units.
    """
    erc20._transfer(forwarded.sender(), to, amount)
    return True


@external
def transferFrom(owner: address, to: address, amount: uint256) -> bool:
    """
    @notice Sends units that `owner` has let the sender take.
    """
    erc20._spend_allowance(owner, forwarded.sender(), amount)
    erc20._transfer(owner, to, amount)
    return True
