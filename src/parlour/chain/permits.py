"""Approvals that a token takes by signature (ERC-2612), and so with no transaction from the player."""

from eth_abi.abi import encode

from parlour.chain.keys import Key, typed_digest
from parlour.chain.rpc import Rpc, RpcError
from parlour.core.types import Address, Seconds, keccak

SELECTOR = keccak(b"permit(address,address,uint256,uint256,uint8,bytes32,bytes32)")[:4]
_TYPE = keccak(b"Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)")


def call_to_permit(
    rpc: Rpc, token: Address, key: Key, spender: Address, units: int, deadline: Seconds, block: int
) -> bytes | None:
    """The data of a call to the token's `permit`, or `None` if it has none."""
    domain = _ask(rpc, token, keccak(b"DOMAIN_SEPARATOR()")[:4], block)
    nonce = _ask(rpc, token, keccak(b"nonces(address)")[:4] + encode(["address"], [key.address]), block)
    if len(domain) != 32 or len(nonce) != 32:
        return None
    terms = encode(["address", "address", "uint256"], [key.address, spender, units])
    signature = key.sign_as_wallet(
        typed_digest(domain, keccak(_TYPE + terms + nonce + deadline.to_bytes(32)))
    )
    return SELECTOR + terms + deadline.to_bytes(32) + signature[64].to_bytes(32) + signature[:64]


def _ask(rpc: Rpc, token: Address, data: bytes, block: int) -> bytes:
    try:
        return bytes.fromhex(
            rpc.request("eth_call", {"to": token, "data": "0x" + data.hex()}, hex(block))[2:]
        )
    except RpcError as error:
        if error.is_revert:
            return b""
        raise
