"""The arcade under load, beside bare anvil: `python -m bench.arcade [ACTIONS_OF_HISTORY]`.

Everything runs on this machine's loopback, so the load's own clients share its cores.
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil
import uvloop

from bench.floods import Flood, floods, keep_up
from bench.history import KEYS, Stage
from bench.line import Line
from parlour.chain.transactions import Transaction
from parlour.embedded.anvil import Anvil

PARLOUR = (sys.executable, "-m", "parlour")
WAVES = 10
SPECTATORS = 500
RATE, SECONDS = 20, 15


async def throughput(port: int, path: str, waves: Sequence[Sequence[Transaction]]) -> float:
    """Each player waits for the answer to one action before sending the next."""

    async def player(line: Line, own: Sequence[Transaction]) -> None:
        for transaction in own:
            await line.send(path, transaction)

    lines, started = [await Line().open(port) for _ in KEYS], time.monotonic()
    await asyncio.gather(*map(player, lines, zip(*waves, strict=True)))
    return len(waves) * len(KEYS) / (time.monotonic() - started)


async def delay(port: int, topic: str, actions: Sequence[Transaction], flood: Flood | None) -> float:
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

    spectators = [await Line().open(port) for _ in range(SPECTATORS)]
    for line in spectators:
        line.ask_for(f"/api/{topic}/events")
    firsts, players = [await steps(line) for line in spectators], [await Line().open(port) for _ in actions]
    flooding = asyncio.create_task(keep_up(flood, port, topic)) if flood else None
    await asyncio.wait_for(
        asyncio.gather(*map(watch, spectators, firsts), *map(act, range(len(actions)), players)), 120
    )
    if flooding:
        assert flooding.cancel(), flooding.exception()
    for line in spectators + players:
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
            up.wait()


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


def show(what: str, figure: float, unit: str) -> None:
    print(f"{what:<36}{figure:8,.{int(unit == 's')}f} {unit}", flush=True)


def measure(data: Path, history: int) -> None:
    stage = Stage(data)
    stage.play(history)
    ids = stage.start_battles()
    topic = f"tanks/{ids[0]}"
    waves = [[stage.sign(*order) for order in stage.gifts(ids)] for _ in range(WAVES)]
    trials = [
        (name, flood, [stage.sign(*stage.gifts(ids)[n % 16]) for n in range(RATE * SECONDS)])
        for name, flood in ({"nothing": None} | floods(stage, topic)).items()
    ]
    show("history", stage.actions, "actions")
    show("bare anvil", bare_anvil(stage, waves), "actions a second")
    stage.close()
    with running(data) as (_, ready, _):
        show("start, with no index", ready, "s")
    with running(data) as (port, ready, process):
        show("restart", ready, "s")
        show("the arcade", uvloop.run(throughput(port, "/rpc", waves)), "actions a second")
        for name, flood, actions in trials:
            show(f"delay, in a flood of {name}", 1000 * uvloop.run(delay(port, topic, actions, flood)), "ms")
        family = (process, *process.children(recursive=True))
        show("memory", sum(each.memory_info().rss for each in family) / 2**20, "MB")
        process.kill()
    with running(data) as (_, ready, _):
        show("restart after a kill", ready, "s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), int(sys.argv[1]) if len(sys.argv) > 1 else 0)


if __name__ == "__main__":
    main()
