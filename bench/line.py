"""An HTTP client for loads."""

import asyncio
import json
import re

from parlour.chain.transactions import Transaction
from parlour.core.types import Json


class Line:
    """One kept-alive connection, with next to no work of its own."""

    async def open(self, port: int, source: str = "127.0.0.1") -> "Line":
        self.reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", port, local_addr=(source, 0), limit=2**22
        )
        return self

    async def get(self, path: str) -> bytes:
        self.ask_for(path)
        return await self._reply()

    async def post(self, path: str, body: object) -> bytes:
        content = json.dumps(body).encode()
        head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: {len(content)}\r\n\r\n"
        self.writer.write(head.encode() + content)
        return await self._reply()

    async def send(self, path: str, transaction: Transaction) -> None:
        reply = await self.post(path, sending(transaction))
        assert b'"result"' in reply, reply

    def ask_for(self, path: str) -> None:
        self.writer.write(f"GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n".encode())

    async def _reply(self) -> bytes:
        length = re.search(rb"content-length: (\d+)", await self.reader.readuntil(b"\r\n\r\n"))
        return await self.reader.readexactly(int(length[1]) if length else 0)


def call(method: str, *params: object) -> Json:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def sending(transaction: Transaction) -> Json:
    return call("eth_sendRawTransaction", f"0x{transaction.raw.hex()}")
