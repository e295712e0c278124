"""How the strong bots do, how fair each level is, and how fast the simulator and the environments run."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

import numpy as np
from pettingzoo.classic.tictactoe import tictactoe as tictactoe_v3

from parlour.bots import simulate, tournament
from parlour.envs import pots_v0, tanks_v0, tictactoe_v0
from parlour.games import catalogue

GAMES = 500
FIELDS = {
    "pots": [["hard", "prudent", "bold", "sly"], ["hard", "sly"], ["hard", "random"]],
    "tanks": [["hard", "hunter", "guard", "hoarder", "healer"], ["hard", "guard"], ["hard", "random"]],
    "tictactoe": [["hard", "player"], ["hard", "random"]],
}


def steps_a_second(env: Any) -> float:
    """Random legal play, with an observation at each step."""
    random, steps, started = Random(0), 0, time.monotonic()
    while time.monotonic() < started + 2:
        env.reset(seed=steps)
        for _ in env.agent_iter():
            seen, _, over, cut, _ = env.last()
            env.step(None if over or cut else random.choice(np.flatnonzero(seen["action_mask"])))
            steps += 1
    return steps / (time.monotonic() - started)


def results_of_a_match(number: int) -> list[str]:
    plan = tournament.Series(catalogue()["tictactoe"], ["player", "player"], {})
    return list(tournament.play_game(plan, number)[0].room.results)


def main() -> None:
    for module in (tictactoe_v3, pots_v0, tanks_v0, tictactoe_v0):
        print(f"{module.__name__:<34}{steps_a_second(module.env()):8,.0f} steps a second")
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
            f"level {level + 1}: the opener wins {tally['X'] / GAMES:.0%}, loses {tally['O'] / GAMES:.0%}, draws {tally['draw'] / GAMES:.0%}"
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
