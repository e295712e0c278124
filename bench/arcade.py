"""The arcade under load, beside bare anvil: `python -m bench.arcade [FOLDER]`.

The folder is one that `bench.history` has filled. Everything runs on this machine's loopback, so the load's
own clients share its cores.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import uvloop

from bench.floods import SOURCE, Flood, floods, keep_up
from bench.history import KEYS, SQUADS, Order, Stage
from bench.hosting import bare_anvil, running, show
from bench.line import Line, call
from bench.pages import Page
from parlour.chain.keys import Key
from parlour.chain.transactions import Transaction
from parlour.embedded.anvil import Fork

WAVES = 50
SECONDS = 10
Waves = Sequence[Sequence[Transaction]]


async def throughput(port: int, waves: Waves, last_room: str) -> float:
    """Each player waits for the answer to one action before sending the next. It ends when the index has them all."""

    async def player(line: Line, own: Sequence[Transaction]) -> None:
        for transaction in own:
            await line.send("/rpc", transaction)

    lines, started = [await Line().open(port) for _ in KEYS], time.monotonic()
    await asyncio.gather(*map(player, lines, zip(*waves, strict=True)))
    await lines[0].get(f"/api/{last_room}")
    return len(waves) * len(KEYS) / (time.monotonic() - started)


async def bare_throughput(port: int, waves: Waves) -> float:
    """Anvil at its best: the same clients and transactions, and one block for each wave."""
    lines, started = [await Line().open(port) for _ in KEYS], time.monotonic()
    for wave in waves:
        await asyncio.gather(*(line.send("/", each) for line, each in zip(lines, wave, strict=True)))
        await lines[0].post("/", call("evm_mine"))
    return len(waves) * len(KEYS) / (time.monotonic() - started)


@dataclass
class Crowd:
    """Pages at one address, all in one game. Its seated players take turns to tap."""

    stage: Stage
    topic: str
    seated: Sequence[Key]
    spectators: int
    rate: int
    moves: list[tuple[Order, Transaction]]

    @classmethod
    def of(cls, stage: Stage, id: int, seated: Sequence[Key], *, pages: int, rate: int) -> "Crowd":
        gifts = stage.gifts([id], [seated])
        orders = [gifts[n % len(gifts)] for n in range(rate * SECONDS)]
        return cls(
            stage,
            f"tanks/{id}",
            seated,
            pages - len(seated),
            rate,
            [(each, stage.sign(each)) for each in orders],
        )

    async def delays(self, port: int, flood: Flood | None) -> tuple[float, float]:
        """The 95th percentile, in ms, until the last page has a move: from its transaction, and from its tap."""
        tapped, sent, seen = ([0.0] * len(self.moves) for _ in range(3))

        async def watch(page: Page) -> None:
            first = page.steps
            while (had := page.steps - first) < len(self.moves):
                await page.hear_of_moves()
                seen[had : page.steps - first] = [time.monotonic()] * (page.steps - first - had)

        async def play(seat: int) -> None:
            for number in range(seat, len(self.moves), len(self.seated)):
                await asyncio.sleep(start + number / self.rate - time.monotonic())
                tapped[number] = time.monotonic()
                await pages[seat].prepare(self.stage, self.moves[number][0])
                sent[number] = time.monotonic()
                await pages[seat].send(self.moves[number][1])

        players = [*(key.address for key in self.seated), *[None] * self.spectators]
        pages = [await Page(self.topic, player).open(port) for player in players]
        other = asyncio.create_task(keep_up(flood, port, self.topic) if flood else look_in(port))
        start = time.monotonic()
        await asyncio.wait_for(asyncio.gather(*map(watch, pages), *map(play, range(len(self.seated)))), 300)
        assert other.cancel(), other.exception()
        for page in pages:
            page.close()
        return percentile_95(sorted(sent), seen), percentile_95(sorted(tapped), seen)


def percentile_95(starts: list[float], ends: list[float]) -> float:
    return (
        1000 * sorted(end - start for start, end in zip(starts, ends, strict=True))[len(starts) * 95 // 100]
    )


async def look_in(port: int) -> None:
    """Another address is about, so the arcade must share its time."""
    line = await Line().open(port, SOURCE)
    while True:
        await line.get("/api/health")
        await asyncio.sleep(1)


def measure(data: Path) -> None:
    stage = Stage(data)
    show("history", stage.actions, "actions")
    ids, (large,) = stage.start_battles(), stage.start_battles([KEYS[:100]], range=100)
    waves = [[stage.sign(order) for order in stage.gifts(ids)] for _ in range(WAVES)]
    topic = f"tanks/{ids[0]}"
    trials = [
        ("500 pages", Crowd.of(stage, ids[0], SQUADS[0], pages=500, rate=20), None),
        ("100 seated players", Crowd.of(stage, large, KEYS[:100], pages=100, rate=5), None),
        *(
            (
                f"500 pages, in a flood of {name}",
                Crowd.of(stage, ids[0], SQUADS[0], pages=500, rate=20),
                flood,
            )
            for name, flood in floods(stage, topic).items()
        ),
    ]
    fork = Fork(stage.folder.journal, stage.node.settle())
    stage.close()
    with bare_anvil(stage.folder.genesis, fork) as port:
        bare = uvloop.run(bare_throughput(port, waves))

    with running(data) as arcade:
        show("start, indexing what is new", arcade.seconds_to_start, "s")
    with running(data) as arcade:
        show("restart", arcade.seconds_to_start, "s")
        show("memory, with anvil", arcade.megabytes(), "MB")
        time.sleep(2)  # After a start, the keeper and the bots look once at every unfinished room.
        ours = uvloop.run(throughput(arcade.port, waves, topic))
        show("bare anvil", bare, "actions a second")
        show("the arcade", ours, f"actions a second, {ours / bare:.0%}")
        for name, crowd, flood in trials:
            from_sending, from_the_tap = uvloop.run(crowd.delays(arcade.port, flood))
            show(f"delay to {name}", from_sending, f"ms; {from_the_tap:,.0f} ms from the tap")
        show("memory after that", arcade.megabytes(), "MB")
        arcade.process.kill()
    with running(data) as arcade:
        show("restart after a kill", arcade.seconds_to_start, "s")


def main() -> None:
    with tempfile.TemporaryDirectory() as empty:
        measure(Path(sys.argv[1] if len(sys.argv) > 1 else empty))


if __name__ == "__main__":
    main()
