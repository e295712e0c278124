"""A move that its player signs (EIP-712), and that anyone may send through the forwarder."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, Self

from eth_abi.abi import encode

from parlour.chain import forwarder, keys
from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.chain.logs import LogReader, Mark, fetch_known
from parlour.chain.receipts import Receipt
from parlour.chain.rpc import Rpc
from parlour.chain.sending.steps import Sighting
from parlour.core.errors import MoveExpired, WrongNonce
from parlour.core.types import Address, Json, Seconds, checksum, keccak

LONGEST_DATA = 20_480
LONGEST_SIGNATURE = 2048
LONGEST_CALLS = 3072
"""In bytes, all three as in Forwarder.vy."""
MOST_IN_A_BATCH = 20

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
        """Whether a plain key signed it. Otherwise it is wrong, or a smart wallet's, which only the chain can check."""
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
        """Whether it can go in a batch, which has narrow fields and takes a move's room from its data."""
        return (
            self.is_signed_by_a_key
            and len(self.call) <= LONGEST_CALLS
            and self.room in (0, int.from_bytes(self.data[4:36]))
            and self.nonce < 2**24
            and self.deadline < 2**32
        )

    @property
    def call(self) -> bytes:
        """The move's data as its contract gets it."""
        return self.data + bytes.fromhex(self.signer[2:])

    def call_to_play(self) -> bytes:
        """The data of a transaction to the forwarder that plays this move alone."""
        return artifact("Forwarder").encode("play", {"move": asdict(self), "signature": self.signature})

    def as_json(self) -> Json:
        return asdict(self) | {"data": "0x" + self.data.hex(), "signature": "0x" + self.signature.hex()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        raw: Json = {name: bytes.fromhex(data[name][2:]) for name in ("data", "signature")}
        return cls(**data | raw)

    def blank(self, deadline: Seconds) -> Self:
        """An unsigned move that does nothing but use up this one's nonce."""
        question = artifact("Forwarder").encode("account", {"signer": self.signer})
        return replace(
            self, to=forwarder.ADDRESS, room=0, data=question, gas=10_000, deadline=deadline, signature=b""
        )


def fit_together(moves: list[SignedMove]) -> bool:
    return (
        len(moves) <= MOST_IN_A_BATCH
        and all(move.fits_a_batch for move in moves)
        and sum(len(move.call) for move in moves) <= LONGEST_CALLS
    )


def call_to_play_batch(moves: list[SignedMove]) -> bytes:
    heads, last_contract = [], None
    for move in moves:
        fields = [
            (0 if move.to == last_contract else int(move.to, 16), 160),
            (move.nonce, 24),
            (move.deadline, 32),
            (move.gas, 24),
            (len(move.data), 14),
            (move.room != 0, 1),
            (move.signature[64] == 28, 1),
        ]
        terms = 0
        for value, bits in fields:
            terms = terms << bits | value
        heads.append({"terms": terms, "r": move.signature[:32], "s": move.signature[32:64]})
        last_contract = move.to
    return artifact("Forwarder").encode(
        "play_batch", {"heads": heads, "calls": b"".join(move.call for move in moves)}
    )


class Fate(NamedTuple):
    """What has become of a signed move."""

    state: Literal["waiting", "played", "refused", "declined"]
    """A contract refuses, and a sponsor declines. In either case others can still send the move."""
    receipt: Receipt | None = None
    """If it was played. It has an even share of the transaction's gas, and a move's logs only if it is about no room."""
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


def unless_in_doubt(fate: Fate) -> Fate:
    """The fate, or `waiting` for a move that is late or whose nonce is used, since it may have been played already."""
    return Fate("waiting") if fate.code in (WrongNonce.code, MoveExpired.code) else fate


class Sponsor(Protocol):
    """Somebody who pays for signed moves."""

    @property
    def contracts(self) -> frozenset[Address]:
        """The contracts whose signed moves it pays for."""

    def offer(self, move: SignedMove, since: int) -> Fate:
        """Hands over a move that was signed after the block `since`, and waits a few seconds for its fate. It may be repeated."""


def fates_in(receipt: Receipt, moves: list[SignedMove]) -> list[Fate]:
    """The fate of each move that a successful transaction to the forwarder carried."""
    plain = receipt._replace(gas=receipt.gas // len(moves), logs=[])
    fates: dict[bytes, Fate] = {}
    enclosed = plain._replace(logs=[])
    for log in receipt.logs:
        is_ours = checksum(log["address"]) == forwarder.ADDRESS
        match artifact("Forwarder").decode_log(log) if is_ours else None:
            case ("Began", _):
                enclosed = plain._replace(logs=[])
            case ("Deployed", args):
                enclosed = enclosed._replace(created=args["contract"])
            case ("Ended", args):
                fates[args["digest"]] = Fate("played", enclosed)
                enclosed = plain._replace(logs=[])
            case ("Failed", args):  # A copy of a move that was played fails, and must not hide that.
                fates.setdefault(args["digest"], Fate("refused", code=args["code"]))
            case _:
                enclosed.logs.append(log)
    return [fates.get(move.digest, Fate("played", plain)) for move in moves]


class Trace(NamedTuple):
    """What one block of the chain shows of a signed move."""

    seen: Sighting
    standing: forwarder.Standing
    receipt: Receipt | None = None


def trace(rpc: Rpc, move: SignedMove, since: int) -> Trace:
    """Looks for a move that was signed after the block `since`. The forwarder remembers only a signer's last."""
    header = fetch_known(rpc, "eth_getBlockByNumber", "latest", False)
    head = Mark(int(header["number"], 16), header["hash"])
    standing = forwarder.standing(rpc, move.signer, head.number)
    if move.digest.startswith(standing.last_digest):
        receipt = _find_the_receipt(rpc, move, since, head)
        return Trace("played" if receipt else "nothing", standing, receipt)
    if standing.next_nonce == move.nonce + 1:
        return Trace("nonce taken", standing)
    if standing.next_nonce > move.nonce:
        return Trace("untraceable", standing)
    return Trace("expired" if int(header["timestamp"], 16) > move.deadline else "nothing", standing)


def _find_the_receipt(rpc: Rpc, move: SignedMove, since: int, head: Mark) -> Receipt | None:
    if move.room:  # The forwarder logs nothing for it, and its player needs only a block that has it.
        return Receipt(hash="", block=head.number, gas=0, logs=[], created=None)
    topics = ["0x" + keccak(b"Ended(bytes32)").hex(), "0x" + move.digest.hex()]
    reader = LogReader(rpc, {"address": [forwarder.ADDRESS.lower()], "topics": topics}, final=False)
    reached = Mark(max(0, since - 1), "")
    while reached.number < head.number:
        logs, reached = reader.read_a_part(reached, head)
        if logs:
            receipt = fetch_known(rpc, "eth_getTransactionReceipt", logs[0]["transactionHash"])
            return fates_in(Receipt.of(receipt), [move])[0].receipt
    return None
