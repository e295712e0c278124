# pragma version ==0.4.3
"""
@title Session keys
@license MIT
@notice Every action names its player. The sender is that player, or a key that the player gave
        an expiry, a chip allowance and perhaps one room. What a game owes goes to the player alone.
        Either of them may sign the action, and leave it to anyone to send through the forwarder.
"""

from parlour.contracts import forwarded
from parlour.contracts import refusal

exports: forwarded.isTrustedForwarder


event Authorized:
    player: indexed(address)
    key: indexed(address)
    expiry: uint256
    allowance: uint256


event LimitedToRoom:
    player: indexed(address)
    key: indexed(address)
    room: uint256


# A grant is one word, so that a check is one read: 64 bits of room, 64 of expiry and 128 of allowance.
grants: HashMap[address, HashMap[address, uint256]]
ANY_ROOM: constant(uint256) = 0


@external
@payable
def authorize(key: address, expiry: uint64, allowance: uint128, room: uint64 = 0):
    """
    @notice Lets `key` act for the sender while `now < expiry`, and pay in or give up `allowance` chips in all.
            Any coin that is sent goes to the key, as its gas money.
    @param room The one room that the key may play in, or 0 for all. Such a key cannot create any.
    """
    self._grant(key, convert(room, uint256), convert(expiry, uint256), convert(allowance, uint256))
    if room != 0:
        log LimitedToRoom(player=forwarded.sender(), key=key, room=convert(room, uint256))
    if msg.value != 0:
        send(key, msg.value)


@external
def revoke(key: address):
    """
    @notice Ends the session of `key` at once.
    """
    self._grant(key, ANY_ROOM, 0, 0)


@external
@view
def session(player: address, key: address) -> (uint256, uint256):
    """
    @return The expiry of the key, and the chips that it may still pay in.
    """
    grant: uint256 = self.grants[player][key]
    return grant >> 128 & (2**64 - 1), grant & (2**128 - 1)


@external
@view
def session_room(player: address, key: address) -> uint256:
    """
    @return The one room that the key may play in, or 0 for all.
    """
    return self.grants[player][key] >> 192


@internal
def check(player: address, sender: address, cost: uint256, room: uint256 = ANY_ROOM):
    """
    @dev Refuses a sender who may not act for `player`, and charges a session key `cost` chips.
         A call that gives no `room` is refused to a key that is limited to one.
    """
    if sender == forwarded.FORWARDER:  # First, so that nobody can play as the forwarder itself.
        sender = forwarded.sender()
    if sender == player:
        return
    grant: uint256 = self.grants[player][sender]
    if grant == 0:
        refusal.because(refusal.NOT_YOUR_PLAYER)
    if block.timestamp >= grant >> 128 & (2**64 - 1):
        refusal.because(refusal.SESSION_EXPIRED)
    if grant >> 192 != room and grant >> 192 != ANY_ROOM:
        refusal.because(refusal.OTHER_ROOM)
    if cost != 0:
        if cost > grant & (2**128 - 1):
            refusal.because(refusal.SESSION_OVERSPENT)
        self.grants[player][sender] = grant - cost


@internal
@view
def require_the_owner(player: address):
    """
    @dev For an action that gives a game away, which no allowance could bound.
    """
    if forwarded.sender() != player:
        refusal.because(refusal.OWNER_MUST_SIGN)


@internal
def _grant(key: address, room: uint256, expiry: uint256, allowance: uint256):
    player: address = forwarded.sender()
    self.grants[player][key] = room << 192 | expiry << 128 | allowance
    log Authorized(player=player, key=key, expiry=expiry, allowance=allowance)
