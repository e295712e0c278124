"""A file's strategy in a process of its own. That stops accidents. To stop an attacker it must also be confined."""

import json
import multiprocessing
import os
import signal
import subprocess
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from parlour.bots import confinement, own_process
from parlour.bots.limits import GRACE, Limits
from parlour.bots.loading import StrategyFault
from parlour.core.game.finding import where_is
from parlour.core.game.game import Game
from parlour.core.moves import Action
from parlour.core.strategy import Turn
from parlour.core.types import Json

LONGEST_ANSWER = 2**20
_ENDED_BY_A_SIGNAL = 128
"""bubblewrap exits with this plus the signal's number."""


class Isolated:
    """A strategy in a process of its own. That is sent the turn and nothing else, and keeps `random` and `memory`."""

    def __init__(self, game: Game[Any], path: str, limits: Limits) -> None:
        self._game = game
        self._path = path
        self._limits = limits
        self._process: _Forked | subprocess.Popen[bytes] | None = None
        self._is_loaded = False

    def start(self) -> None:
        """Starts its process, unless that is still running. Call it before the game has any secret."""
        if self._process is None:
            self._pipe, theirs = multiprocessing.Pipe()
            self._process = self._confined(theirs) if self._limits.is_confined else self._forked(theirs)
            self._is_loaded = False
            theirs.close()

    def begin_a_game(self) -> None:
        self.start()
        self._is_first_turn = True
        if not self._is_loaded:
            self._answer(self._limits.loading_seconds, "to load")
            self._is_loaded = True

    def __call__(self, turn: Turn[Any]) -> Action | None:
        random, self._is_first_turn = turn.random if self._is_first_turn else None, False
        with suppress(OSError):  # If it has died, waiting for its answer says how.
            self._pipe.send((random, turn.room, turn.me, turn.now, turn.names, turn.news, turn.messages))
        answer = self._answer(self._limits.seconds, "for a turn")
        try:
            for text, to in answer["messages"]:
                turn.say(text, to)
            if answer["sleep"] is not None:
                turn.sleep(answer["sleep"])
            return self._game.parse_action(answer["action"]) if answer["action"] else None
        except (KeyError, TypeError, ValueError, AttributeError):
            self.close()
            raise StrategyFault(f"{self._path}: wrote nonsense on the line to its game") from None

    def close(self) -> None:
        """Ends its process, and any that the strategy started."""
        if self._process is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._pipe.close()
            self._process = None

    def _forked(self, theirs: Connection) -> "_Forked":
        def serve() -> None:
            self._pipe.close()
            os.setsid()
            own_process.serve(theirs, self._game, self._path, self._limits)

        return _Forked(multiprocessing.get_context("fork").Process(target=serve))

    def _confined(self, theirs: Connection) -> subprocess.Popen[bytes]:
        python = confinement.command(Path(self._path).parent, ["parlour", self._game.contract.package])
        self._pipe.send((where_is(self._game), self._path, self._limits))
        return subprocess.Popen(
            [*python, "-P", "-m", own_process.__name__, str(theirs.fileno())],
            stdin=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )

    def _answer(self, seconds: float, task: str) -> Json:
        try:
            if self._pipe.poll(seconds + GRACE):
                answer: Json = dict(json.loads(self._pipe.recv_bytes(LONGEST_ANSWER)))
            else:
                answer = {"fault": f"{self._path}: took more than {seconds:g} s {task}, and was stopped"}
        except (EOFError, OSError, ValueError, TypeError):
            answer = {"fault": f"{self._path}: {self._how_it_ended()}"}
        if "fault" in answer:
            self.close()
            raise StrategyFault(str(answer["fault"]))
        return answer

    def _how_it_ended(self) -> str:
        assert self._process
        status = None
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(GRACE)
        if status is None:
            return "closed the line to its game"
        if self._limits.is_confined and status - _ENDED_BY_A_SIGNAL in signal.valid_signals():
            status = _ENDED_BY_A_SIGNAL - status
        return (
            f"ended its process, with status {status}"
            if status >= 0
            else f"crashed: {signal.strsignal(-status)}"
        )


class _Forked:
    """A forked process, with what `Isolated` uses of `Popen`."""

    def __init__(self, process: Any) -> None:
        process.start()
        self._process = process
        self.pid: int = process.pid
        self.kill = process.kill

    def wait(self, timeout: float | None = None) -> int | None:
        self._process.join(timeout)
        status: int | None = self._process.exitcode
        return status
