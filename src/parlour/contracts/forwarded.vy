# pragma version ==0.4.3
"""
@title Calls that come through the forwarder
@license MIT
@notice The forwarder has checked a move's signature, and has put the signer after the call (ERC-2771).
@dev Its address is the same on every chain, and only its own code can be created there (CREATE2).
"""

FORWARDER: constant(address) = 0xbfd503746a487901700F49d5D908d67646FEBEA4


@external
@pure
def isTrustedForwarder(forwarder: address) -> bool:
    """
    @notice Tells a client that this contract takes signed moves.
    """
    return forwarder == FORWARDER


@internal
@view
def sender() -> address:
    """
    @dev Who signed the call, whether they sent it or somebody else did.
    """
    if msg.sender != FORWARDER:
        return msg.sender
    return convert(slice(msg.data, unsafe_sub(len(msg.data), 20), 20), address)
