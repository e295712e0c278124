"""Runs a command in a process that has already imported Parlour. Importing it is most of a command's time."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
from multiprocessing.connection import wait
from pathlib import Path

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    """parlour.cli.main parlour.cli.deploying parlour.sdk.accounts parlour.arcade.arcade parlour.scenarios.runner
    parlour.games.pots.client parlour.games.tanks.client parlour.games.tictactoe.client pydantic.type_adapter
    httpcore tenacity""".split()
)
_starting = threading.Lock()
"""Starting a process asks how the others ended, and each can be asked only once."""


def run_forked(arguments, environment, input):
    with tempfile.TemporaryDirectory() as name:
        streams = [Path(name, each) for each in ("stdin", "stdout", "stderr")]
        streams[0].write_text(input or "")
        process = _forks.Process(target=_be_the_command, args=(arguments, environment, streams))
        with _starting:
            process.start()
        wait([process.sentinel])
        with _starting:
            process.join()
        return subprocess.CompletedProcess(
            arguments, process.exitcode, *(path.read_text() for path in streams[1:])
        )


def _be_the_command(arguments, environment, streams):
    from parlour.cli.main import main

    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
    sys.stdin, sys.argv = os.fdopen(0), ["parlour", *arguments]
    main()
