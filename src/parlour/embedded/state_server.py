"""The process that tells anvil the chain's settled state, which it reads from the journal.

Anvil forks from it, and so holds only the words that are in use. It is a process of its own, so that anvil never
waits for the arcade's busy interpreter. It imports only the standard library, so that it starts at once.
"""

import json
import select
import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

NO_ACCOUNT = "0x0 0x0 0x"
"""An account's value is its nonce, balance and code."""
NO_WORD = "0x0"
VALUE_AT_A_BLOCK = """
SELECT coalesce(
    (SELECT value FROM replaced WHERE key = :key AND block > :block ORDER BY block LIMIT 1),
    (SELECT value FROM state WHERE key = :key),
    :unset)
"""
_ZERO = "0x" + "00" * 32
_REST_OF_A_HEADER = {
    **dict.fromkeys(
        ("parentHash", "sha3Uncles", "stateRoot", "transactionsRoot", "receiptsRoot", "mixHash"), _ZERO
    ),
    **dict.fromkeys(
        ("difficulty", "gasLimit", "gasUsed", "baseFeePerGas", "blobGasUsed", "excessBlobGas"), "0x0"
    ),
    "miner": _ZERO[:42],
    "nonce": _ZERO[:18],
    "logsBloom": "0x" + "00" * 256,
    "extraData": "0x",
    "transactions": [],
    "uncles": [],
}
"""Anvil needs these to be there, and uses only a block's number, hash and time."""


def key_of(address: str, slot: str | None = None) -> bytes:
    """The key of an account or, with a slot, of one word of its storage."""
    account = bytes.fromhex(address[2:])
    return account if slot is None else account + int(slot, 16).to_bytes(32)


def unset_value_of(key: bytes) -> str:
    return NO_ACCOUNT if len(key) == 20 else NO_WORD


class Server:
    def __init__(self, journal: str, block: int, chain_id: int) -> None:
        self._journal = sqlite3.connect(f"{journal}?mode=ro", uri=True)
        self._block = block
        self._chain_id = chain_id

    def reply_to(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            outcome = {"result": self._answer(request["method"], request.get("params") or [])}
        except NotImplementedError:
            outcome = {"error": {"code": -32601, "message": "Method not found"}}
        return {"jsonrpc": "2.0", "id": request["id"], **outcome}

    def _answer(self, method: str, params: list[Any]) -> Any:
        match method:
            case "eth_getStorageAt":
                return self._value(key_of(params[0], params[1]))
            case "eth_getAccountInfo":
                return self._account(params[0])
            case "eth_getTransactionCount":
                return self._account(params[0])["nonce"]
            case "eth_getBalance":
                return self._account(params[0])["balance"]
            case "eth_getCode":
                return self._account(params[0])["code"]
            case "eth_getBlockByNumber":
                return self._header(int(params[0], 16))
            case "eth_chainId":
                return hex(self._chain_id)
        raise NotImplementedError

    def _value(self, key: bytes) -> str:
        asked = {"key": key, "block": self._block, "unset": unset_value_of(key)}
        return str(self._journal.execute(VALUE_AT_A_BLOCK, asked).fetchall()[0][0])

    def _account(self, address: str) -> dict[str, str]:
        return dict(zip(("nonce", "balance", "code"), self._value(key_of(address)).split(), strict=True))

    def _header(self, number: int) -> dict[str, Any] | None:
        rows = self._journal.execute("SELECT hash, time FROM blocks WHERE number = ?", (number,)).fetchall()
        if not rows:
            return None
        ((hash, time),) = rows
        return _REST_OF_A_HEADER | {"number": hex(number), "hash": hash, "timestamp": hex(time)}


def _requests(connection: socket.socket) -> Iterator[dict[str, Any]]:
    """Each request, until anvil hangs up. They come with nothing between them."""
    decoder, unread = json.JSONDecoder(), ""
    while received := connection.recv(2**16):
        unread += received.decode()
        with suppress(json.JSONDecodeError):  # The rest is still to come.
            while unread:
                request, end = decoder.raw_decode(unread)
                unread = unread[end:].lstrip()
                yield request


def _send_each(replies: SimpleQueue[bytes], connection: socket.socket) -> None:
    while True:
        connection.sendall(replies.get())


def main() -> None:
    descriptor, journal, block, chain_id = sys.argv[1:]
    with socket.socket(fileno=int(descriptor)) as listening:
        ready, _, _ = select.select([listening, sys.stdin], [], [])
        if listening not in ready:  # The arcade died, which closed that pipe, before anvil could connect.
            return
        connection, _ = listening.accept()
    server = Server(journal, int(block), int(chain_id))
    # Anvil reads nothing while it is writing a burst of requests, so reading here must never wait for a write.
    replies: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_send_each, args=(replies, connection), daemon=True).start()
    for request in _requests(connection):
        replies.put(json.dumps(server.reply_to(request)).encode())


if __name__ == "__main__":
    main()
