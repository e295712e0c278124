"""The contract that plays signed moves. It stands at one address on every chain, and any deployment may use it."""

from functools import partial
from typing import NamedTuple

from parlour.chain import retries
from parlour.chain.abi import artifact
from parlour.chain.rpc import Rpc, RpcError
from parlour.core.types import Address, checksum, keccak

ADDRESS = Address("0xbfd503746a487901700F49d5D908d67646FEBEA4")
"""As in forwarded.vy."""
FACTORY = Address("0x4e59b44847b379578588920cA78FbF26c0B4956C")
"""The CREATE2 factory that nearly every EVM chain has. It takes a salt, and then creation code."""
LONGEST_CODE = 2048
"""That `create` takes."""
_SALT = bytes(32)


def creation() -> bytes:
    """The call to the factory. The compiler's own creation code would change with every comment in the source."""
    return _SALT + artifact("Forwarder").bare_creation()


def address_of_the_built_code() -> Address:
    code = artifact("Forwarder").bare_creation()
    return checksum(keccak(b"\xff" + bytes.fromhex(FACTORY[2:]) + _SALT + keccak(code)).hex())


def exists(rpc: Rpc) -> bool:
    return _has_code(rpc, ADDRESS)


def can_be_created(rpc: Rpc) -> bool:
    return _has_code(rpc, FACTORY)


def is_trusted_by(rpc: Rpc, contract: Address) -> bool:
    """Whether a contract takes signed moves. Those of the first edition do not, and nor does its play token."""
    question = artifact("Token").encode("isTrustedForwarder", {"forwarder": ADDRESS})
    try:
        reply = rpc.request("eth_call", {"to": contract, "data": "0x" + question.hex()}, "pending")
    except RpcError as error:
        if error.is_revert:
            return False
        raise
    return bool(reply == f"0x{1:064x}")


class Standing(NamedTuple):
    """What the forwarder knows of a signer."""

    next_nonce: int
    last_digest: bytes
    """The first 28 bytes of it."""


def standing(rpc: Rpc, signer: Address, block: int) -> Standing:
    question = artifact("Forwarder").encode("account", {"signer": signer})
    ask = partial(rpc.request, "eth_call", {"to": ADDRESS, "data": "0x" + question.hex()}, hex(block))
    reply = retries.retry(ask, on=RpcError)
    if reply == "0x":  # The forwarder is newer than that block.
        return Standing(0, bytes(28))
    nonce, digest = artifact("Forwarder").decode("account", reply)
    return Standing(nonce, digest.to_bytes(28))


def _has_code(rpc: Rpc, address: Address) -> bool:
    return bool(rpc.request("eth_getCode", address, "latest") != "0x")
