# pragma version ==0.4.3
# pragma evm-version cancun
"""
@title Asks a smart wallet whether a signature is its own
@license MIT
@notice It is never deployed. An `eth_call` of its creation code reverts unless the wallet says yes
        (ERC-1271). A wallet that does not exist yet is first made by its factory (ERC-6492).
"""


interface IWallet:
    def isValidSignature(digest: bytes32, signature: Bytes[LONGEST]) -> bytes4: view


LONGEST: constant(uint256) = 4096
VALID: constant(bytes4) = 0x1626ba7e


@deploy
def __init__(
    wallet: address, digest: bytes32, signature: Bytes[LONGEST], factory: address, making: Bytes[LONGEST]
):
    if not wallet.is_contract and factory != empty(address):
        raw_call(factory, making)
    assert staticcall IWallet(wallet).isValidSignature(digest, signature) == VALID
