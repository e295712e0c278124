"""The arcade under load, beside bare anvil: `python -m bench.arcade [ACTIONS_OF_HISTORY]`.

Everything runs on this machine's loopback, so the load's own clients share its cores.
"""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil
import uvloop

from bench.history import KEYS, Stage
from parlour.chain.transactions import Transaction
from parlour.embedded.anvil import Anvil

PARLOUR = (sys.executable, "-m", "parlour")
WAVES = 10
SPECTATORS = 500
RATE, SECONDS = 20, 15
SPIN = {"jsonrpc": "2.0", "id": 1, "method": "eth_call", "params": [{"data": "0x5b5f56"}, "latest"]}


class Line:
    """One kept-alive connection, with next to no work of its own."""

    async def open(self, port: int, source: str = "127.0.0.1") -> "Line":
        self.reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", port, local_addr=(source, 0), limit=2**22
        )
        return self

    async def post(self, path: str, body: object) -> bytes:
        content = json.dumps(body).encode()
        head = f"POST {path} HTTP/1.1\r\nhost: bench\r\ncontent-type: application/json\r\ncontent-length: {len(content)}\r\n\r\n"
        self.writer.write(head.encode() + content)
        length = re.search(rb"content-length: (\d+)", await self.reader.readuntil(b"\r\n\r\n"))
        return await self.reader.readexactly(int(length[1]) if length else 0)

    async def send(self, path: str, transaction: Transaction) -> None:
        reply = await self.post(
            path,
            {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "eth_sendRawTransaction",
                "params": [f"0x{transaction.raw.hex()}"],
            },
        )
        assert b'"result"' in reply, reply

    def follow(self, topic: str) -> None:
        self.writer.write(f"GET /api/{topic}/events HTTP/1.1\r\nhost: bench\r\n\r\n".encode())


async def throughput(port: int, path: str, waves: Sequence[Sequence[Transaction]]) -> float:
    """Each player waits for the answer to one action before sending the next."""

    async def player(line: Line, own: Sequence[Transaction]) -> None:
        for transaction in own:
            await line.send(path, transaction)

    lines, started = [await Line().open(port) for _ in KEYS], time.monotonic()
    await asyncio.gather(*map(player, lines, zip(*waves, strict=True)))
    return len(waves) * len(KEYS) / (time.monotonic() - started)


async def delay(port: int, topic: str, actions: Sequence[Transaction], *, flood: bool) -> float:
    """The 95th percentile, in seconds, from sending an action to the last spectator having it."""
    sent, seen = [0.0] * len(actions), [0.0] * len(actions)

    async def steps(line: Line) -> int:
        await line.reader.readuntil(b'"steps":')
        return int((await line.reader.readuntil(b","))[:-1])

    async def watch(line: Line, first: int) -> None:
        had = 0
        while had < len(actions):
            has = await steps(line) - first
            seen[had:has] = [time.monotonic()] * (has - had)
            had = has

    async def act(n: int, line: Line) -> None:
        await asyncio.sleep(n / RATE)
        sent[n] = time.monotonic()
        await line.send("/rpc", actions[n])

    async def abuse() -> None:
        (await Line().open(port, "127.0.0.2")).follow(topic)  # It never reads.
        line = await Line().open(port, "127.0.0.2")
        for _ in range(10**6):
            await line.post("/rpc", SPIN)

    spectators = [await Line().open(port) for _ in range(SPECTATORS)]
    for line in spectators:
        line.follow(topic)
    firsts, players = [await steps(line) for line in spectators], [await Line().open(port) for _ in actions]
    floods = [asyncio.create_task(abuse()) for _ in range(8 * flood)]
    await asyncio.wait_for(
        asyncio.gather(*map(watch, spectators, firsts), *map(act, range(len(actions)), players)), 120
    )
    for task in floods:
        task.cancel()
    for line in spectators:
        line.writer.close()
    return sorted(end - start for start, end in zip(sent, seen, strict=True))[len(actions) * 95 // 100]


@contextmanager
def running(data: Path) -> Iterator[tuple[int, float, psutil.Process]]:
    """The port, the seconds until it was ready, and the process."""
    started = time.monotonic()
    with subprocess.Popen(
        [*PARLOUR, "up", "--data", str(data), "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as up:
        assert up.stdout
        try:
            port = int(up.stdout.readline().rpartition(":")[2])
            yield port, time.monotonic() - started, psutil.Process(up.pid)
        finally:
            up.terminate()


def bare_anvil(stage: Stage, waves: Sequence[Sequence[Transaction]]) -> float:
    """With the same state, and mining each transaction as it comes, which is its default."""
    anvil = Anvil(stage.folder.genesis, stage.node.anvil.snapshot())
    try:
        anvil.rpc.request("evm_setAutomine", True)
        started = time.monotonic()
        uvloop.run(throughput(anvil.port, "/", waves))
        for _ in range(10_000):  # It answers before it mines.
            if anvil.rpc.request("txpool_status") == {"pending": "0x0", "queued": "0x0"}:
                break
            time.sleep(0.01)
        return len(waves) * len(KEYS) / (time.monotonic() - started)
    finally:
        anvil.stop()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        stage = Stage(Path(folder))
        stage.play(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
        ids = stage.start_battles()
        waves = [[stage.sign(*order) for order in stage.gifts(ids)] for _ in range(WAVES)]
        paced = [[stage.sign(*stage.gifts(ids)[n % 16]) for n in range(RATE * SECONDS)] for _ in range(2)]
        print(
            f"After {stage.actions:,} actions\nbare anvil            {bare_anvil(stage, waves):8,.0f} actions a second"
        )
        stage.close()
        for start in ("start, with no index", "restart"):
            with running(Path(folder)) as (port, ready, process):
                print(f"{start:<22}{ready:8.1f} s", flush=True)
                if start == "restart":
                    rate = uvloop.run(throughput(port, "/rpc", waves))
                    print(f"the arcade            {rate:8,.0f} actions a second", flush=True)
                    for actions, flood in zip(paced, (False, True), strict=True):
                        late = uvloop.run(delay(port, f"tanks/{ids[0]}", actions, flood=flood))
                        print(
                            f"{'delay, in a flood' if flood else 'delay':<22}{1000 * late:8,.0f} ms",
                            flush=True,
                        )
                    memory = sum(
                        each.memory_info().rss for each in (process, *process.children(recursive=True))
                    )
                    print(f"memory                {memory / 2**20:8,.0f} MB")


if __name__ == "__main__":
    main()
