"""The fee that an OP-stack chain takes for putting a transaction on layer 1, besides its gas."""

from parlour.chain.rpc import Rpc, RpcError
from parlour.core.types import keccak, words

ORACLE = "0x420000000000000000000000000000000000000F"
ENVELOPE = 128
"""The bytes of a transaction besides its data, rounded up."""


def fee(rpc: Rpc, data_size: int) -> int:
    """The most that a rollup would now charge for putting a transaction on layer 1. Elsewhere it is 0."""
    query = keccak(b"getL1FeeUpperBound(uint256)")[:4] + words(data_size + ENVELOPE)
    try:
        reply = rpc.request("eth_call", {"to": ORACLE, "data": "0x" + query.hex()}, "latest")
    except RpcError:
        return 0
    return int.from_bytes(bytes.fromhex(reply[2:66]))
