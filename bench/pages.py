"""An imitation of a browser's page in a tank game, once it has loaded.

tests/browser/test_imitation.py holds its requests to those of a real page in Chromium.
"""

import json

from bench.history import Order, Stage
from bench.line import Line, call
from parlour.chain.transactions import Transaction
from parlour.core.types import Address


class Page:
    """It has a connection for the stream and another for its requests. A spectator has no `player`."""

    def __init__(self, topic: str, player: Address | None = None) -> None:
        self.topic = topic
        self.player = player
        self.steps = 0
        self.bytes_heard = 0
        self.has_the_abi = False

    async def open(self, port: int) -> "Page":
        self.stream, self.requests = await Line().open(port), await Line().open(port)
        whose = f"&player={self.player}" if self.player else ""
        self.stream.ask_for(f"/api/events?rooms={self.topic}@&once=false{whose}")
        await self.stream.reader.readuntil(b'"steps":')
        self.steps = int((await self.stream.reader.readuntil(b","))[:-1])
        await self.stream.reader.readuntil(b"\n\n")
        return self

    async def hear_of_moves(self) -> None:
        """Returns once `steps` has risen. A real page asks for nothing more, since its advice is in the stream."""
        before = self.steps
        while self.steps == before:
            event = await self.stream.reader.readuntil(b"\n\n")
            self.bytes_heard += len(event)
            for label in (b'"/steps","value":', b'"steps":'):  # In a change, and in a whole state.
                if (at := event.find(label)) >= 0:
                    self.steps = int(event[at + len(label) :].split(b"}", 1)[0].split(b",", 1)[0])

    async def prepare(self, stage: Stage, order: Order) -> None:
        """What a page asks between a tap and its transaction."""
        key, _, verb, args = order
        action = {"do": verb} | {name: value for name, value in args.items() if name != "id"}
        planned = await self.requests.post(
            f"/api/{self.topic}/plan?block=0", {"player": key.address, "action": action}
        )
        assert "calls" in json.loads(planned), planned
        if not self.has_the_abi:
            await self.requests.get("/api/tanks/contracts/Tanks")
            self.has_the_abi = True
        to, data = stage.encode(*order)
        await self.requests.post(
            "/rpc",
            call("eth_estimateGas", {"from": key.address, "to": to, "data": f"0x{data.hex()}"}, "latest"),
        )
        await self.requests.post("/rpc", call("eth_getTransactionCount", key.address, "latest"))

    async def send(self, transaction: Transaction) -> None:
        await self.requests.send("/rpc", transaction)
        await self.requests.post("/rpc", call("eth_getTransactionReceipt", transaction.hash))

    def close(self) -> None:
        self.stream.writer.close()
        self.requests.writer.close()
