"""Who signed a record."""

from eth_abi.abi import decode
from eth_abi.exceptions import DecodingError

from parlour.chain.abi import artifact
from parlour.chain.deployment import Deployment
from parlour.chain.keys import text_digest, text_signer
from parlour.chain.rpc import Rpc, RpcError
from parlour.core.records import Record
from parlour.core.types import NOBODY, Address

_NOT_YET_MADE = bytes.fromhex("6492" * 16)
"""How the signature of a wallet that has no code yet ends (ERC-6492)."""


class Signatures:
    def __init__(self, deployment: Deployment, rpc: Rpc) -> None:
        self._deployment = deployment
        self.deployment_id = deployment.id
        self._rpc = rpc

    def signer(self, record: Record) -> Address | None:
        return text_signer(record.signed_text(self._deployment.id), record.signature)

    def is_by_a_smart_wallet(self, record: Record) -> bool:
        """Whether a smart wallet vouches for the record. It costs a request, so ask only of one that names its keys."""
        if not self._deployment.policy.takes_wallets:
            return False
        factory, making = NOBODY, b""
        try:
            signature = bytes.fromhex(record.signature.removeprefix("0x"))
            if signature.endswith(_NOT_YET_MADE):
                factory, making, signature = decode(["address", "bytes", "bytes"], signature[:-32])
            digest = text_digest(record.signed_text(self._deployment.id))
            asked = {
                "wallet": record.player,
                "digest": digest,
                "signature": signature,
                "factory": factory,
                "making": making,
            }
            self._rpc.request(
                "eth_call", {"data": "0x" + artifact("SignatureCheck").creation(asked).hex()}, "latest"
            )
        except (ValueError, DecodingError, RpcError):
            return False
        return True
