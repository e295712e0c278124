"""A secp256k1 key, and finding who signed."""

import secrets
from functools import lru_cache
from typing import Self

import coincurve

from parlour.core.errors import BadInput
from parlour.core.types import Address, checksum, keccak

_EIP712_DOMAIN = keccak(b"EIP712Domain(string name,string version)") + keccak(b"Parlour") + keccak(b"1")
_SEED_TYPE = keccak(b"Seed(string purpose,string deployment)")
_SEED_PURPOSE = keccak(b"Unlock my private messages and secrets in Parlour")


class Key:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._key = coincurve.PrivateKey(secret)
        self.address = _address(self._key.public_key)

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(32))

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            secret = bytes.fromhex(text.strip().removeprefix("0x"))
            if len(secret) == 32:
                return cls(secret)
        except ValueError:
            pass
        raise BadInput("That is not a private key: a key is 64 hex digits.")

    def sign(self, digest: bytes) -> bytes:
        """A digest's signature: `r`, `s` and a recovery byte of 0 or 1."""
        return self._key.sign_recoverable(digest, hasher=None)

    def sign_text(self, text: str) -> str:
        """Signs a text as a wallet's `personal_sign` does (EIP-191)."""
        return "0x" + self.sign_as_wallet(text_digest(text)).hex()

    def seed(self, deployment: str) -> bytes:
        """The root of a player's other secrets: the hash of a signature over a fixed EIP-712 message."""
        message = keccak(_SEED_TYPE + _SEED_PURPOSE + keccak(deployment.encode()))
        return keccak(self.sign_as_wallet(typed_digest(keccak(_EIP712_DOMAIN), message)))

    def sign_as_wallet(self, digest: bytes) -> bytes:
        """A digest's signature: `r`, `s` and a recovery byte of 27 or 28."""
        signature = self.sign(digest)
        return signature[:64] + bytes([signature[64] + 27])


def signer(digest: bytes, signature: bytes) -> Address:
    """The address that made a signature. Raises `ValueError` for what is no signature."""
    if len(signature) != 65 or signature[64] > 1:
        raise ValueError("not a signature")
    return _address(coincurve.PublicKey.from_signature_and_message(signature, digest, hasher=None))


def text_signer(text: str, signature: str) -> Address | None:
    try:
        raw = bytes.fromhex(signature.removeprefix("0x"))
        return signer(text_digest(text), raw[:-1] + bytes([raw[-1] % 27]))
    except (ValueError, IndexError):
        return None


def text_digest(text: str) -> bytes:
    message = text.encode()
    return keccak(b"\x19Ethereum Signed Message:\n%d%b" % (len(message), message))


def typed_digest(domain: bytes, message: bytes) -> bytes:
    """What is signed for typed data (EIP-712), given the hashes of its domain and its message."""
    return keccak(b"\x19\x01" + domain + message)


def _address(key: coincurve.PublicKey) -> Address:
    return _address_of_a_point(key.format(compressed=False)[1:])


@lru_cache(maxsize=4096)
def _address_of_a_point(point: bytes) -> Address:
    return checksum(keccak(point).hex())
