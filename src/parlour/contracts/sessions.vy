# pragma version ==0.4.3
"""
@title Session keys
@license MIT
@notice Every action names its player. The sender is that player, or a key that the player gave
        an expiry and a chip allowance. A key only plays: chips are always paid to the player.
"""

from parlour.contracts import refusal


event Authorized:
    player: indexed(address)
    key: indexed(address)
    expiry: uint256
    allowance: uint256


# The expiry is in the high half of the word and the allowance in the low, so a check is one read.
grants: HashMap[address, HashMap[address, uint256]]
HALF: constant(uint256) = 128
LOW_HALF: constant(uint256) = 2**128 - 1


@external
@payable
def authorize(key: address, expiry: uint64, allowance: uint128):
    """
    @notice Lets `key` act for the sender while `now < expiry`, and pay in `allowance` chips in all.
            Any coin that is sent goes to the key, as its gas money.
    """
    self._grant(key, convert(expiry, uint256), convert(allowance, uint256))
    if msg.value != 0:
        send(key, msg.value)


@external
def revoke(key: address):
    """
    @notice Ends the session of `key` at once.
    """
    self._grant(key, 0, 0)


@external
@view
def session(player: address, key: address) -> (uint256, uint256):
    """
    @return The expiry of the key, and the chips that it may still pay in.
    """
    grant: uint256 = self.grants[player][key]
    return grant >> HALF, grant & LOW_HALF


@internal
def check(player: address, sender: address, cost: uint256):
    """
    @dev Refuses a sender who may not act for `player`, and charges a session key `cost` chips.
    """
    if sender == player:
        return
    grant: uint256 = self.grants[player][sender]
    if grant == 0:
        refusal.because(refusal.NOT_YOUR_PLAYER)
    if block.timestamp >= grant >> HALF:
        refusal.because(refusal.SESSION_EXPIRED)
    if cost != 0:
        if cost > grant & LOW_HALF:
            refusal.because(refusal.SESSION_OVERSPENT)
        self.grants[player][sender] = grant - cost


@internal
def _grant(key: address, expiry: uint256, allowance: uint256):
    self.grants[msg.sender][key] = expiry << HALF | allowance
    log Authorized(player=msg.sender, key=key, expiry=expiry, allowance=allowance)
