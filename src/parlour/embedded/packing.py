"""How the journal stores headers, transactions, receipts and logs: compressed, and without what it can work out again."""

import zlib
from collections.abc import Iterable, Sequence

from pydantic_core import from_json, to_json

from parlour.core.types import Json, keccak

_USUAL = (
    b'{"hash":"0x","parentHash":"0x","sha3Uncles":"0x1dcc4de8dec75d7aab85b567b6ccd41ad312451b948a7413f0a142fd40d49347",'
    b'"miner":"0x0000000000000000000000000000000000000000","stateRoot":"0x","transactionsRoot":"0x","receiptsRoot":"0x",'
    b'"logsBloom":"0x","difficulty":"0x0","number":"0x","gasLimit":"0x5f5e100","gasUsed":"0x","timestamp":"0x",'
    b'"extraData":"0x","mixHash":"0x","nonce":"0x0000000000000000","baseFeePerGas":"0x0","withdrawalsRoot":'
    b'"0x56e81f171bcc55a6ff8345e692c0f86e5b48e01b996cadc001622fb5e363b421","blobGasUsed":"0x0","excessBlobGas":"0x0",'
    b'"parentBeaconBlockRoot":"0x","totalDifficulty":"0x0","size":"0x","uncles":[],"withdrawals":[]}'
    b'{"type":"0x2","status":"0x1","cumulativeGasUsed":"0x","gasUsed":"0x","effectiveGasPrice":"0x0",'
    b'"blobGasPrice":"0x1","from":"0x","to":"0x","contractAddress":null}'
)
"""The compressor's dictionary. It is part of the journal's format, so it must never change."""
_PLACE = ("transactionHash", "transactionIndex", "blockHash", "blockNumber", "blockTimestamp")


def pack(data: bytes) -> bytes:
    # Clearing larger tables would take most of the time.
    packer = zlib.compressobj(level=1, wbits=11, memLevel=3, zdict=_USUAL)
    return packer.compress(data) + packer.flush()


def unpack(packed: bytes) -> bytes:
    """Raises `zlib.error` if it fails its checksum."""
    unpacker = zlib.decompressobj(zdict=_USUAL)
    data = unpacker.decompress(packed)
    if not unpacker.eof:
        raise zlib.error("it is cut short")
    return data


def unpack_json(packed: bytes) -> Json:
    value: Json = from_json(unpack(packed))
    return value


def packed_header(header: Json) -> bytes:
    return pack(to_json({name: value for name, value in header.items() if name != "transactions"}))


def packed_receipt(receipt: Json) -> bytes:
    left_out = (*_PLACE, "logs", "logsBloom")
    return pack(to_json({name: value for name, value in receipt.items() if name not in left_out}))


def short(word: str) -> bytes:
    """An address or a topic, without its leading zeros."""
    return bytes.fromhex(word[2:]).lstrip(b"\0")


def in_full(word: bytes, size: int) -> str:
    return "0x" + word.rjust(size, b"\0").hex()


def checksum_of(parts: Sequence[bytes | None]) -> int:
    return zlib.crc32(b" ".join(part for part in parts if part is not None))


def bloom_of(logs: Iterable[Json]) -> str:
    bloom = 0
    for log in logs:
        for word in (log["address"], *log["topics"]):
            hash = keccak(bytes.fromhex(word[2:]))
            for start in (0, 2, 4):
                bloom |= 1 << int.from_bytes(hash[start : start + 2]) % 2048
    return f"0x{bloom:0512x}"
