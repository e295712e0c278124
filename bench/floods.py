"""What one other address does to the arcade, as fast as it is let, while the delay is measured."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count

from bench.history import Stage
from bench.line import Line, call, sending
from parlour.chain import transactions
from parlour.chain.abi import artifact
from parlour.chain.keys import Key

SOURCE = "127.0.0.2"
CONNECTIONS = 64
Flood = Callable[[Line], Awaitable[object]]


def floods(stage: Stage, topic: str) -> dict[str, Flood]:
    paths = ["/api/tictactoe", f"/api/{topic}", f"/api/{topic}/replay?step=9999", "/api/contracts/Tanks"]
    turn, token, chain_id = count(), stage.contracts["Token"], stage.node.chain_id
    data = artifact("Token").encode("approve", {"spender": token, "amount": 0})

    def from_a_new_key() -> transactions.Transaction:
        return transactions.sign(
            Key.generate(),
            chain_id=chain_id,
            nonce=0,
            gas=50_000,
            to=token,
            data=data,
            fees=transactions.Fees(),
        )

    return {
        "endless calls": lambda line: line.post("/rpc", call("eth_call", {"data": "0x5b5f56"}, "latest")),
        "heavy reads": lambda line: line.get(paths[next(turn) % len(paths)]),
        "transactions": lambda line: line.post("/rpc", sending(from_a_new_key())),
    }


async def keep_up(flood: Flood, port: int, topic: str) -> None:
    """Beside each connection that floods is a stream that is never read."""
    lines = [await Line().open(port, SOURCE) for _ in range(2 * CONNECTIONS)]
    for line in lines[CONNECTIONS:]:
        line.ask_for(f"/api/{topic}/events")

    async def repeat(line: Line) -> None:
        while True:
            await flood(line)

    try:
        await asyncio.gather(*map(repeat, lines[:CONNECTIONS]))
    finally:
        for line in lines:
            line.writer.close()
