"""What runs in a strategy's own process. It is sent each turn, and answers in JSON."""

import json
import os
import random
import resource
import signal
import sys
from contextlib import suppress
from importlib.metadata import EntryPoint
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from parlour.bots import loading
from parlour.bots.limits import GRACE, Limits
from parlour.bots.loading import StrategyFault
from parlour.core.errors import BadInput
from parlour.core.fields import dump_action
from parlour.core.game.game import Game
from parlour.core.strategy import Turn
from parlour.core.types import Json


def serve(pipe: Connection, game: Game[Any], path: str, limits: Limits) -> None:
    _limit_this_process(limits)
    _draw_all_randomness_from_the_seed()
    try:
        _take_turns(pipe, game, path, limits)
    except (StrategyFault, BadInput) as fault:
        pipe.send_bytes(json.dumps({"fault": str(fault)}).encode())
    finally:
        os._exit(0)  # Without waiting for any thread that the strategy left.


def _take_turns(pipe: Connection, game: Game[Any], path: str, limits: Limits) -> None:
    _die_after(limits.loading_seconds)
    strategy = loading.find(game, path, limits.seconds)
    answer: Json = {}
    while True:
        pipe.send_bytes(json.dumps(answer).encode())
        new_random, room, me, now, names, news, messages = pipe.recv()
        if new_random:
            own_random, memory = new_random, dict[str, Any]()
            loading.seed_the_libraries(own_random.getstate())
        turn: Turn[Any] = Turn(room, me, now, own_random, memory, game.legal, names, news, messages)
        _die_after(limits.seconds)
        action = strategy(turn)
        answer = {"action": dump_action(action) if action else None} | vars(turn._requests)


def _limit_this_process(limits: Limits) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    if not limits.may_print:
        os.dup2(nowhere, 2)
    os.dup2(2, 1)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each thread of numpy's would count against the memory.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError):  # Only Linux has this file, and keeps to the limit.
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + limits.megabytes * 2**20,) * 2)


def _draw_all_randomness_from_the_seed() -> None:
    """Makes a generator that is given no seed, such as `random.Random()` or numpy's, take one from `random`."""
    seed: Any = random.Random.seed

    def seed_from_random(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, random.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_from_random  # type: ignore[method-assign, assignment]
    random._urandom = random.randbytes  # type: ignore[attr-defined]


def _die_after(seconds: float) -> None:
    """Has the system end this process once it has spun that long, even if its parent has been killed."""
    signal.setitimer(signal.ITIMER_PROF, 2 * (seconds + GRACE))


if __name__ == "__main__":
    line = Connection(int(sys.argv[1]))
    where_the_game_is, *rest = line.recv()
    serve(line, EntryPoint("game", where_the_game_is, "").load(), *rest)
