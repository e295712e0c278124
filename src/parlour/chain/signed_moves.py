"""A move that its player signs (EIP-712), and that anyone may send through the forwarder."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, Self

from eth_abi.abi import encode

from parlour.chain import forwarder, keys
from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.chain.sender import Receipt
from parlour.core.types import Address, Json, Seconds, checksum, keccak

LONGEST_DATA = 20_480
LONGEST_SIGNATURE = 2048
LONGEST_BATCH = 6144
"""In bytes, all three as in Forwarder.vy."""

_DOMAIN_TYPE = keccak(b"EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)")
_MOVE_TYPE = keccak(
    b"Move(address signer,address to,uint256 room,bytes data,uint256 gas,uint256 nonce,uint256 deadline)"
)


@dataclass(frozen=True, kw_only=True)
class SignedMove:
    chain_id: int
    signer: Address
    to: Address
    room: int
    """The call's first argument, or 0 for a call that is about no room."""
    data: bytes
    gas: int
    """The call gets this much, whoever sends it."""
    nonce: int
    deadline: Seconds
    signature: bytes = b""

    @cached_property
    def digest(self) -> bytes:
        domain = encode(
            ["bytes32", "bytes32", "bytes32", "uint256", "address"],
            [_DOMAIN_TYPE, keccak(b"Parlour moves"), keccak(b"1"), self.chain_id, forwarder.ADDRESS],
        )
        move = encode(
            ["bytes32", "address", "address", "uint256", "bytes32", "uint256", "uint256", "uint256"],
            [
                _MOVE_TYPE,
                self.signer,
                self.to,
                self.room,
                keccak(self.data),
                self.gas,
                self.nonce,
                self.deadline,
            ],
        )
        return keys.typed_digest(keccak(domain), keccak(move))

    def signed_by(self, key: Key) -> Self:
        return replace(self, signature=key.sign_as_wallet(self.digest))

    @cached_property
    def is_signed_by_a_key(self) -> bool:
        """Otherwise the signature is wrong, or is a smart wallet's, which only the chain can check."""
        if len(self.signature) != 65 or self.signature[64] not in (27, 28):
            return False
        try:
            return (
                keys.signer(self.digest, self.signature[:64] + bytes([self.signature[64] - 27]))
                == self.signer
            )
        except ValueError:
            return False

    @property
    def fits_a_batch(self) -> bool:
        return self.is_signed_by_a_key and len(self.packed()) <= LONGEST_BATCH

    def packed(self) -> bytes:
        """As `play_batch` takes it."""
        terms = self.nonce.to_bytes(4) + self.deadline.to_bytes(5) + self.gas.to_bytes(3)
        call = self.room.to_bytes(8) + len(self.data).to_bytes(2) + self.data
        return bytes.fromhex(self.to[2:]) + terms + self.signature + call + bytes.fromhex(self.signer[2:])

    def call_to_play(self) -> bytes:
        """The data of a transaction to the forwarder that plays this move alone."""
        return artifact("Forwarder").encode("play", {"move": asdict(self), "signature": self.signature})

    def as_json(self) -> Json:
        return asdict(self) | {"data": "0x" + self.data.hex(), "signature": "0x" + self.signature.hex()}


def call_to_play_batch(moves: list[SignedMove]) -> bytes:
    return artifact("Forwarder").encode("play_batch", {"moves": b"".join(move.packed() for move in moves)})


class Fate(NamedTuple):
    """What has become of a signed move."""

    state: Literal["waiting", "played", "refused", "declined"]
    """A contract refuses, and a sponsor declines."""
    receipt: Receipt | None = None
    """If it was played. It has this move's logs alone, and an even share of the transaction's gas."""
    code: int = 0
    """Of the refusal."""
    reason: str = ""
    """Why it was declined."""

    def as_json(self) -> Json:
        return self._asdict() | {"receipt": self.receipt._asdict() if self.receipt else None}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        receipt = Receipt(**data["receipt"]) if data["receipt"] else None
        return cls(data["state"], receipt, data["code"], data["reason"])


class Sponsor(Protocol):
    """Somebody who pays for signed moves."""

    @property
    def contracts(self) -> frozenset[Address]:
        """Those that take signed moves."""

    def offer(self, move: SignedMove, since: int) -> Fate:
        """Waits a few seconds for its fate. Offering it again is harmless. It was signed after the block `since`."""


def fates_in(receipt: Receipt) -> dict[bytes, Fate]:
    """By digest. The forwarder logs each move's fate after that move's own logs."""
    endings: list[tuple[str, Json, Receipt]] = []
    own = receipt._replace(logs=[])
    for log in receipt.logs:
        event = (
            artifact("Forwarder").decode_log(log) if checksum(log["address"]) == forwarder.ADDRESS else None
        )
        if event is None:
            own.logs.append(log)
        elif event[0] == "Deployed":
            own = own._replace(created=event[1]["contract"])
        else:
            endings.append((*event, own))
            own = receipt._replace(logs=[])

    fates: dict[bytes, Fate] = {}
    for name, args, own in endings:
        if name == "Played":
            fates[args["digest"]] = Fate("played", own._replace(gas=receipt.gas // len(endings)))
        else:  # A copy of a move that was played fails, and must not hide that.
            fates.setdefault(args["digest"], Fate("refused", code=args["code"]))
    return fates
