"""How the strong bots do, how fair each level is, and how fast the simulator and the environments run."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import Any

from pettingzoo.classic.tictactoe import tictactoe as tictactoe_v3

from parlour.bots import series, simulate
from parlour.envs import pots_v2, tanks_v2, tictactoe_v1
from parlour.games import catalogue

GAMES = 500
FIELDS = {
    "pots": [["hard", "prudent", "bold", "sly"], ["hard", "sly"], ["hard", "random"]],
    "tanks": [["hard", "hunter", "guard", "hoarder", "healer"], ["hard", "guard"], ["hard", "random"]],
    "tictactoe": [["hard", "player"], ["hard", "random"]],
}


def steps_a_second(env: Any) -> float:
    """Random legal play, in the loop that docs/bots.md shows."""
    steps, started = 0, time.process_time()
    while time.process_time() < started + 1:
        env.reset(seed=steps)
        for agent in env.agent_iter():
            seen, _, over, cut, _ = env.last()
            env.step(None if over or cut else env.action_space(agent).sample(seen["action_mask"]))
            steps += 1
    return steps / (time.process_time() - started)


def results_of_a_match(number: int) -> list[str]:
    plan = series.Series(catalogue()["tictactoe"], ["player", "player"], {})
    return list(series.play_game(plan, number)[0].room.results)


def time_the_environments() -> None:
    """They take turns, so that a busy moment of the machine's falls on all of them."""
    modules = (tictactoe_v3, pots_v2, tanks_v2, tictactoe_v1)
    runs = [[steps_a_second(module.env()) for module in modules] for _ in range(5)]
    speeds = [median(each) for each in zip(*runs, strict=True)]
    for module, speed in zip(modules, speeds, strict=True):
        print(f"{module.__name__:<40}{speed:8,.0f} steps a second, {speed / speeds[0]:.2f} times the first")


def main() -> None:
    time_the_environments()
    times = []
    for jobs in (1, 2):
        started = time.monotonic()
        simulate(catalogue()["tanks"], ["hunter", "guard", "hoarder", "healer"], games=200, jobs=jobs)
        times.append(time.monotonic() - started)
    print(
        f"simulate: {200 / times[0]:.0f} games a second on one core, and {times[0] / times[1]:.2f} times that on two"
    )
    with ProcessPoolExecutor() as pool:
        matches = list(pool.map(results_of_a_match, range(GAMES), chunksize=10))
    for level in range(3):
        tally = Counter(results[level] for results in matches)
        print(
            f"level {level + 1}: X wins {tally['X'] / GAMES:.0%}, loses {tally['O'] / GAMES:.0%}, draws {tally['draw'] / GAMES:.0%}"
        )
    for game, fields in FIELDS.items():
        for field in fields:
            standings = simulate(catalogue()[game], field, games=GAMES)
            print(
                game,
                *(f"{s.strategy} {s.win_rate:.1%} ({s.win_low:.1%} to {s.win_high:.1%})" for s in standings),
                sep=" | ",
                flush=True,
            )


if __name__ == "__main__":
    main()
