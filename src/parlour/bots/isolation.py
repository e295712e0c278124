"""A file's strategy in a process of its own. This stops accidents. It does not stop an attacker."""

import json
import multiprocessing
import os
import resource
import signal
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from parlour.bots import loading
from parlour.bots.loading import StrategyFault
from parlour.core.errors import BadInput
from parlour.core.fields import dump_action
from parlour.core.game.game import Game
from parlour.core.moves import Action
from parlour.core.strategy import Turn
from parlour.core.types import Json

GRACE = 2.0
"""Seconds past its limit, for a strategy's own process to report the line at which it hung."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 1.0
    """For a turn."""
    megabytes: int = 1024
    loading_seconds: float = loading.LOADING_TIME
    may_print: bool = True


class Isolated:
    """A strategy in a process of its own. That is sent the turn and nothing else, and keeps `random` and `memory`."""

    def __init__(self, game: Game[Any], path: str, limits: Limits) -> None:
        self._game = game
        self._path = path
        self._limits = limits
        self._process: Any = None

    def begin_a_game(self) -> None:
        """Loads the file, unless its process is still running. Call it before the game has any secret."""
        self._is_first_turn = True
        if self._process is None:
            self._pipe, theirs = multiprocessing.Pipe()
            self._process = multiprocessing.get_context("fork").Process(target=self._serve, args=(theirs,))
            self._process.start()
            theirs.close()
            self._answer(self._limits.loading_seconds, "to load")

    def __call__(self, turn: Turn[Any]) -> Action | None:
        random, self._is_first_turn = turn.random if self._is_first_turn else None, False
        with suppress(OSError):  # If it has died, waiting for its answer says how.
            self._pipe.send((random, turn.room, turn.me, turn.now, turn.names, turn.news, turn.messages))
        answer = self._answer(self._limits.seconds, "for a turn")
        for text, to in answer["messages"]:
            turn.say(text, to)
        if answer["sleep"] is not None:
            turn.sleep(answer["sleep"])
        return self._game.parse_action(answer["action"]) if answer["action"] else None

    def close(self) -> None:
        """Ends its process, and any that the strategy started."""
        if self._process is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def _answer(self, seconds: float, task: str) -> Json:
        try:
            if self._pipe.poll(seconds + GRACE):
                answer: Json = json.loads(self._pipe.recv_bytes())
            else:
                answer = {"fault": f"{self._path}: took more than {seconds:g} s {task}, and was stopped"}
        except (EOFError, OSError):
            answer = {"fault": f"{self._path}: {self._how_it_ended()}"}
        if "fault" in answer:
            self.close()
            raise StrategyFault(answer["fault"])
        return answer

    def _how_it_ended(self) -> str:
        self._process.join(GRACE)
        status = self._process.exitcode
        if status is None:
            return "closed the line to its game"
        if status >= 0:
            return f"ended its process, with status {status}"
        return f"crashed: {signal.strsignal(-status)}"

    def _serve(self, pipe: Connection) -> None:
        """What the strategy's own process runs."""
        self._pipe.close()
        _confine(self._limits)
        try:
            self._take_turns(pipe)
        except (StrategyFault, BadInput) as fault:
            pipe.send_bytes(json.dumps({"fault": str(fault)}).encode())
        finally:
            os._exit(0)  # Without waiting for any thread that the strategy left.

    def _take_turns(self, pipe: Connection) -> None:
        _die_after(self._limits.loading_seconds)
        strategy = loading.find(self._game, self._path, self._limits.seconds)
        answer: Json = {}
        while True:
            pipe.send_bytes(json.dumps(answer).encode())
            new_random, room, me, now, names, news, messages = pipe.recv()
            if new_random:
                random, memory = new_random, dict[str, Any]()
            turn: Turn[Any] = Turn(room, me, now, random, memory, self._game.legal, names, news, messages)
            _die_after(self._limits.seconds)
            action = strategy(turn)
            answer = {"action": dump_action(action) if action else None} | vars(turn._requests)


def _confine(limits: Limits) -> None:
    os.setsid()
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


def _die_after(seconds: float) -> None:
    """Has the system end this process once it has spun that long, even if its parent has been killed."""
    signal.setitimer(signal.ITIMER_PROF, 2 * (seconds + GRACE))
