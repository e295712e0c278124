# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title A wallet that is a contract (ERC-1271). The first one is also the factory of the others.
"""

owner: address


@external
def make(owner: address) -> address:
    wallet: address = create_minimal_proxy_to(self, salt=convert(owner, bytes32))
    raw_call(wallet, abi_encode(owner, method_id=method_id("adopt(address)")))
    return wallet


@external
def adopt(owner: address):
    assert self.owner == empty(address)
    self.owner = owner


@external
@payable
def execute(to: address, data: Bytes[2048]):
    assert msg.sender == self.owner
    raw_call(to, data, value=msg.value)


@external
@view
def isValidSignature(digest: bytes32, signature: Bytes[4096]) -> bytes4:
    """
    @dev As with a passkey, a signature is long and differs each time: its owner's, and then 32 bytes of anything.
    """
    v: uint256 = convert(slice(signature, 64, 1), uint256)
    r: uint256 = extract32(signature, 0, output_type=uint256)
    s: uint256 = extract32(signature, 32, output_type=uint256)
    return 0x1626ba7e if ecrecover(digest, v, r, s) == self.owner else 0xffffffff


@external
@payable
def __default__():
    pass
