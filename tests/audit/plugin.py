"""For pytest: notes which lines of the contracts each test runs, or swaps in other builds of them."""

import json
import os
import pickle
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import Phase, settings

from parlour.chain import abi
from parlour.chain.rpc import RpcError
from parlour.embedded.replica import Replica
from parlour.kit import build

TRACES_PER_READ = 24
SHRUGGED_OFF = 10
"""Added to the distance of a refused read, since a client may take one for "nothing"."""
OPTIONS = {"disableStack": True, "disableStorage": True, "enableMemory": False}

if builds := os.environ.get("AUDIT_BUILDS"):
    installed = abi.files
    abi.files = lambda package: (
        Path(builds, *package.split(".")) if package.startswith("parlour") else installed(package)
    )
    build._PARLOURS_SOURCES = Path(builds)


def pytest_sessionstart():
    """Any failure will do, so none is shrunk."""
    settings.register_profile("audit", settings(), phases=[Phase.generate])
    settings.load_profile("audit")


@pytest.fixture(scope="session")
def codes():
    folder = os.environ.get("AUDIT_TRACES")
    return folder and pickle.loads(Path(folder, "codes.pickle").read_bytes())


@pytest.fixture(autouse=True)
def traced(request, monkeypatch, codes):
    """Each transaction is estimated before it is sent, so tracing calls and estimates shows them all."""
    if not codes:
        yield
        return
    ask, seen, ran, refused, started = Replica.ask, Counter(), set(), {}, time.monotonic()

    def trace(replica, method, call, outcome, overrides):
        # Calls of one function that end alike mostly take one path, and missing one only undercounts.
        kind = (method, call.get("to"), call.get("data", "")[:10], outcome)
        seen[kind] += 1
        if seen[kind] > (1 if method == "eth_estimateGas" and isinstance(outcome, str) else TRACES_PER_READ):
            return []
        steps = ask(replica, "debug_traceCall", call, "latest", OPTIONS | {"blockOverrides": overrides})
        marks = [
            list(marks_of(frame, call.get("data", ""), codes)) for frame in frames_of(steps["structLogs"])
        ]
        ran.update(*marks)
        return marks

    def ask_and_trace(replica, method, *params):
        if method not in ("eth_call", "eth_estimateGas"):
            return ask(replica, method, *params)
        try:
            answer = ask(replica, method, *params)
        except RpcError as error:
            for marks in trace(replica, method, params[0], (error.data,), params[-1]):
                for distance, line in enumerate(
                    dict.fromkeys(mark for mark in marks[::-1] if " " not in mark),
                    SHRUGGED_OFF * (method == "eth_call"),
                ):
                    refused[line] = min(distance, refused.get(line, distance))
            raise
        trace(replica, method, params[0], method == "eth_estimateGas" and answer, params[-1])
        return answer

    monkeypatch.setattr(Replica, "ask", ask_and_trace)
    yield
    test, seconds = request.node.nodeid.partition("@")[0], time.monotonic() - started
    with Path(os.environ["AUDIT_TRACES"], f"{os.getpid()}.jsonl").open("a") as log:
        print(json.dumps([seconds, test, sorted(ran), refused]), file=log)


def frames_of(steps):
    frames, stack = [], []
    for step in steps:
        del stack[step["depth"] :]
        if len(stack) < step["depth"]:
            stack.append([])
            frames.append(stack[-1])
        stack[-1].append((step["pc"], step["op"]))
    return frames


def marks_of(frame, data, codes):
    """A call frame belongs to the code that has each of its instructions. Only constructors are ever alike."""
    instructions = set(frame)
    matches = [code for code in codes if instructions <= code.instructions]
    if len(matches) > 1:
        matches = [code for code in matches if code.middle in data]
    lines = matches[0].lines if len(matches) == 1 else {}
    line = None
    for (pc, op), (then, _) in pairwise([*frame, (None, None)]):
        if pc in lines:
            yield (line := lines[pc])
        if op == "JUMPI" and line:
            yield f"{line} {'goes on' if then == pc + 1 else 'jumps'}"
