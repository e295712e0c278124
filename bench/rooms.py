"""What one large or long game costs, and what many idle ones do: `python -m bench.rooms`.

Each figure comes with a baseline from the same run.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import uvloop

import parlour
from bench.history import KEYS, SQUADS, Order, Stage
from bench.hosting import PARLOUR, Running, running, show
from bench.line import Line
from bench.pages import Page
from parlour.chain.keys import Key
from parlour.chain.transactions import Transaction
from parlour.core.moves import Opening, values
from parlour.core.types import DAY
from parlour.games import pots, tanks, tictactoe
from parlour.games.pots.rules.settings import resolve as resolve_a_table
from parlour.games.tictactoe.contracts import wire as match_wire
from parlour.games.tictactoe.rules.settings import resolve as resolve_a_match
from parlour.sdk.account import Account

LONG_GAME, REPLAYED = 20_000, 12_000
FRAMES, COMMANDS, ANSWERS = 100, 10, 8
IDLE_ROOMS, IDLE_SECONDS = 3000, 300
SETTLING_SECONDS = 1200
"""By then the clock is saved as seldom as it ever will be."""


async def stream_bytes(port: int, topic: str, moves: Sequence[Transaction]) -> tuple[float, float]:
    """For each move: to a seated player's page, and on the route that sends whole states."""
    page, whole_states = await Page(topic, KEYS[0].address).open(port), await Line().open(port)
    whole_states.ask_for(f"/api/{topic}/events")
    await whole_states.reader.readuntil(b"\ndata: ")
    await whole_states.reader.readuntil(b"\n\n")
    whole_bytes = 0
    for move in moves:
        await page.send(move)
        await page.hear_of_moves()
        await whole_states.reader.readuntil(b"\ndata: ")
        whole_bytes += len(await whole_states.reader.readuntil(b"\n\n"))
    return page.bytes_heard / len(moves), whole_bytes / len(moves)


async def slowest_frame(port: int, topic: str, last_step: int) -> float:
    """As a page does under a dragged slider, it asks for the next frame as soon as it has one."""
    line, random, slowest = await Line().open(port), Random(1), 0.0
    for step in sorted(random.randrange(last_step) for _ in range(FRAMES)):
        started = time.monotonic()
        assert b'"tanks"' in await line.get(f"/api/{topic}/replay?step={step}")
        slowest = max(slowest, time.monotonic() - started)
    return slowest


def cost_of_a_command(arcade: Running, id: int, squad: Sequence[Key], times: int) -> tuple[float, float]:
    """The seconds that one takes, and the milliseconds of the arcade's CPU."""
    command = [*PARLOUR, "tanks", "give", str(id), "--target", squad[1].address, "--points", "1"]
    environment = os.environ | {"PARLOUR_URL": arcade.url, "PARLOUR_KEY": squad[0].secret.hex()}
    started, before = time.monotonic(), arcade.cpu_seconds()
    for _ in range(times):
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return (time.monotonic() - started) / times, 1000 * (arcade.cpu_seconds() - before) / times


def large_and_long_games(data: Path) -> None:
    stage, squads = Stage(data), SQUADS[:2]
    (large,), (long, new) = stage.start_battles([KEYS], range=200), stage.start_battles(squads)
    for _ in range(LONG_GAME // len(squads[0])):
        stage.send(stage.gifts([long], squads[:1]))
    moves = [stage.sign(order) for order in stage.gifts([large], [KEYS])[:20]]
    stage.close()
    with running(data) as arcade:
        to_a_page, whole = uvloop.run(stream_bytes(arcade.port, f"tanks/{large}", moves))
        show(
            "stream, for a move at 200 seats", to_a_page / 1000, f"kB; {whole / 1000:.0f} kB as whole states"
        )
        early, anywhere = (
            uvloop.run(slowest_frame(arcade.port, f"tanks/{long}", last)) for last in (100, REPLAYED)
        )
        show(f"slowest frame of {REPLAYED:,} moves", anywhere, f"s; {early:.2f} s of the first 100")
        os.environ["PARLOUR_HOME"] = str(data / "home")
        for what, id, squad, times in (
            ("a command in a new game", new, squads[1], COMMANDS),
            (f"the first command after {LONG_GAME:,} moves", long, squads[0], 1),
            ("each later one", long, squads[0], COMMANDS),
        ):
            seconds, cpu = cost_of_a_command(arcade, id, squad, times)
            show(what, seconds, f"s; {cpu:.0f} ms of the arcade's CPU")


def slowest_answer(account: Account) -> float:
    """Of a house bot to a person's marks. It includes the pause that lets people follow a bot's play."""
    answers: list[float] = []
    while len(answers) < ANSWERS:
        match = tictactoe.TicTacToe.create(account)
        match.join()
        match.invite_bots()
        wait_for_a_turn(match)
        for _ in range(2):
            match.act(next(action for action in match.legal() if action.verb() == "play"))
            answers.append(wait_for_a_turn(match))
        match.resign()
    return max(answers)


def wait_for_a_turn(match: tictactoe.TicTacToe) -> float:
    started = time.monotonic()
    while not any(action.verb() == "play" for action in match.legal()):
        time.sleep(0.1)
    return time.monotonic() - started


def busy_bots(data: Path) -> None:
    with running(data) as arcade:
        account = parlour.connect(arcade.url, key=Key.generate().secret.hex())
        account.top_up()
        alone = slowest_answer(account)
        crowded = tanks.Tanks.create(account, tanks.Settings(seats=200, size=500, range=1000))
        crowded.invite_bots(hard=True)
        while not crowded.room().started:
            time.sleep(2)
        show(
            "a bot's answer, beside 200 hard bots", slowest_answer(account), f"s; {alone:.1f} s without them"
        )


def open_rooms(stage: Stage, rooms: int) -> None:
    """A third each of tables, tank games and matches. Each has players, and waits for their next move."""
    house = stage.contracts["Token"]
    table = pots.Settings(funds=0, duration=DAY, bid_floor=10, bid_cap=10, treasury=house, fair_play=False)
    match = tictactoe.Settings((house,), move_time=DAY, treasury=house, fair_play=False)
    of_a_table = values(resolve_a_table(Opening(house, table, 0)))
    of_a_match = match_wire.encode_settings(resolve_a_match(Opening(house, match, 0)))
    pairs = list(zip(KEYS[::2], KEYS[1::2], strict=True))
    for _ in range(rooms // 3 // len(pairs)):
        stage.start_battles(pairs, epoch=DAY)
        tables = stage.create("Pots", KEYS[::2], of_a_table)
        matches = stage.create("TicTacToe", KEYS[::2], of_a_match)
        orders: list[Order] = []
        for pair, table_id, match_id in zip(pairs, tables, matches, strict=True):
            orders.append((pair[0], "Pots", "allocate", {"id": table_id, "round": 1, "pot": 1, "amount": 10}))
            orders += [(key, "TicTacToe", "join", {"id": match_id}) for key in pair]
        stage.send(orders)


def idle(data: Path, rooms: int) -> None:
    stage = Stage(data)
    open_rooms(stage, rooms)
    stage.close()
    with running(data) as arcade:
        time.sleep(SETTLING_SECONDS)
        cpu, written = arcade.cpu_seconds(), arcade.megabytes_written()
        time.sleep(IDLE_SECONDS)
        share = (arcade.cpu_seconds() - cpu) / IDLE_SECONDS
        in_a_day = (arcade.megabytes_written() - written) * DAY / IDLE_SECONDS
        show(f"idle, with {rooms:,} rooms", 100 * share, f"% of a core, and {in_a_day:.0f} MB written a day")


def idle_arcades(folder: Path) -> None:
    with ThreadPoolExecutor() as pool:
        for run in [pool.submit(idle, folder / f"idle {rooms}", rooms) for rooms in (0, IDLE_ROOMS)]:
            run.result()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        large_and_long_games(Path(folder, "games"))
        busy_bots(Path(folder, "bots"))
        idle_arcades(Path(folder))


if __name__ == "__main__":
    main()
