"""Signed transactions, to and from bytes.

eth-account does this too. It is slow to import and, as `bench.decoders` shows, too slow for each move.
"""

from dataclasses import dataclass
from typing import NamedTuple

import rlp

from parlour.chain.keys import Key, signer
from parlour.core.types import Address, Json, checksum, keccak

GAS_CAP = 2**24
"""The most gas that a transaction may use (EIP-7825)."""
_FIELDS = [
    "nonce gasPrice gas to value input v r s",
    "chainId nonce gasPrice gas to value input accessList yParity r s",
    "chainId nonce maxPriorityFeePerGas maxFeePerGas gas to value input accessList yParity r s",
]
"""By the type of transaction."""


class Fees(NamedTuple):
    most: int = 0
    tip: int = 0

    def outbid(self, present: "Fees") -> "Fees":
        """The fees of a replacement, which a node takes only if it pays an eighth more."""
        return Fees(*(max(old * 9 // 8 + 1, new) for old, new in zip(self, present, strict=True)))

    def capped(self, highest_price: float) -> "Fees":
        return Fees(*(int(min(fee, highest_price)) for fee in self))


@dataclass(frozen=True)
class Transaction:
    raw: bytes
    hash: str
    sender: Address
    chain_id: int | None
    nonce: int
    gas: int
    to: Address | None
    data: bytes


def sign(
    key: Key,
    *,
    chain_id: int,
    nonce: int,
    gas: int,
    to: Address | None,
    data: bytes,
    fees: Fees,
    value: int = 0,
) -> Transaction:
    """An EIP-1559 transaction."""
    body = [chain_id, nonce, fees.tip, fees.most, gas, bytes.fromhex(to[2:]) if to else b"", value, data, []]
    signature = key.sign(keccak(b"\x02" + rlp.encode(body)))
    r, s = int.from_bytes(signature[:32]), int.from_bytes(signature[32:64])
    raw = b"\x02" + rlp.encode([*body, signature[64], r, s])
    return Transaction(raw, "0x" + keccak(raw).hex(), key.address, chain_id, nonce, gas, to, data)


def fees_of(transaction: Transaction) -> Fees:
    fields = as_json(transaction.raw)
    return Fees(int(fields["maxFeePerGas"], 16), int(fields["maxPriorityFeePerGas"], 16))


def repriced(key: Key, transaction: Transaction, fees: Fees) -> Transaction:
    """The same call at the same nonce, with other fees."""
    return sign(
        key,
        chain_id=transaction.chain_id or 0,
        nonce=transaction.nonce,
        gas=transaction.gas,
        to=transaction.to,
        data=transaction.data,
        fees=fees,
        value=int(as_json(transaction.raw)["value"], 16),
    )


def decode(raw: bytes) -> Transaction:
    """Reads a legacy, EIP-2930 or EIP-1559 transaction. Raises `ValueError` for anything else."""
    try:
        return _decode(raw)
    except (rlp.RLPException, IndexError, TypeError, OverflowError, RecursionError) as error:
        raise ValueError("not a signed transaction") from error


def as_json(raw: bytes) -> Json:
    """The fields of a transaction that `decode` has taken, as a node gives them."""
    kind = raw[0] if raw[0] < 0x80 else 0
    fields = dict(zip(_FIELDS[kind].split(), rlp.decode(raw[1:] if kind else raw), strict=True))
    data, access_list = fields.pop("input"), fields.pop("accessList", [])
    del fields["to"]
    answer: Json = {name: hex(int.from_bytes(value)) for name, value in fields.items()}
    if kind:
        answer["v"] = answer["yParity"]
        answer["accessList"] = [
            {"address": "0x" + address.hex(), "storageKeys": ["0x" + key.hex() for key in keys]}
            for address, keys in access_list
        ]
    return {"gasPrice": "0x0"} | answer | {"input": "0x" + data.hex()}


def created_address(creator: Address, nonce: int) -> Address:
    return checksum(keccak(rlp.encode([bytes.fromhex(creator[2:]), nonce])).hex())


def _decode(raw: bytes) -> Transaction:
    prefix = raw[:1] if raw[0] < 0x80 else b""
    if prefix not in (b"", b"\x01", b"\x02"):
        raise ValueError(f"transactions of type {raw[0]} are not taken")
    *body, v, r, s = rlp.decode(raw[len(prefix) :])
    parity = int.from_bytes(v)
    if prefix:
        chain_id: int | None = int.from_bytes(body[0])
        nonce, gas, to, data = body[1], body[-5], body[-4], body[-2]
    else:
        nonce, _, gas, to, _, data = body
        chain_id = (parity - 35) // 2 if parity >= 35 else None
        parity = (parity + 1) % 2
        body += [] if chain_id is None else [rlp.sedes.big_endian_int.serialize(chain_id), b"", b""]
    if not isinstance(to, bytes) or len(to) not in (0, 20):
        raise ValueError("the recipient is not an address")
    if not isinstance(data, bytes):
        raise ValueError("the data is not bytes")
    signature = int.from_bytes(r).to_bytes(32) + int.from_bytes(s).to_bytes(32) + parity.to_bytes(1)
    return Transaction(
        raw=raw,
        hash="0x" + keccak(raw).hex(),
        sender=signer(keccak(prefix + rlp.encode(body, infer_serializer=False, cache=False)), signature),
        chain_id=chain_id,
        nonce=int.from_bytes(nonce),
        gas=int.from_bytes(gas),
        to=checksum(to.hex()) if to else None,
        data=data,
    )
