"""How well the tests hold the contracts: `python -m tests.audit [TEXT ...]`.

It lists each statement that no test runs. Then it takes out each refusal and each call of a guard
in turn, or only those with a TEXT in their `path:line`, and lists those that no test misses.
"""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from parlour.kit.build import compile_contract
from tests.audit.sources import SOURCES, compiled_codes, statements
from tests.support.vyper import ROOT

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "tests.audit.plugin")
TESTS = ("tests/contracts", "tests/games", "tests/examples/test_feed.py", "tests/scenarios/test_files.py")
USERS_OF_MODULES = ("examples/commons/src/commons/Commons.vy", "examples/feed/Feed.vy", "tests/games/*/*.vy")
"""Contracts that run parts of Parlour's modules that its own games do not."""
GUARD = re.compile(r"refusal\.because\(|sessions\.check\(|\._?require_\w+\(|^annex\.(charge|playing)\(")
TESTS_TRIED = 4


def text_of(line):
    path, number = line.split(":")
    return (SOURCES / path).read_text().splitlines()[int(number) - 1].strip()


def codes_of(source):
    return list(compiled_codes(source))


def trace(codes):
    """For each test: its seconds, its name, the lines that it ran, and how near each came to the end of a refused call."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "codes.pickle").write_bytes(pickle.dumps(codes))
        environment = os.environ | {"AUDIT_TRACES": folder}
        subprocess.run([*PYTEST, *TESTS, "-k", "not house"], cwd=ROOT, env=environment, check=True)
        return [
            json.loads(row) for log in Path(folder).glob("*.jsonl") for row in log.read_text().splitlines()
        ]


def is_missed(line, codes, traces):
    """Whether a test fails when the line is taken out of every contract that has it."""
    likeliest = sorted(
        (refused[line], seconds, test) for seconds, test, _, refused in traces if line in refused
    )
    contracts = {code.contract for code in codes if line in code.lines.values()}
    sources = [source for name in contracts for source in SOURCES.rglob(f"{name}.vy")]
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(SOURCES, Path(folder, "src"), ignore=shutil.ignore_patterns("anvil", "web"))
        path, number = line.split(":")
        rows = (copy / path).read_text().splitlines()
        rows[int(number) - 1] = re.sub(r"(?=\S)", "if False: ", rows[int(number) - 1], count=1)
        (copy / path).write_text("\n".join(rows) + "\n")
        for source in sources:
            built = compile_contract(copy / source.relative_to(SOURCES), copy)
            folder = copy / source.parent.relative_to(SOURCES) / "_built"
            (folder / f"{source.stem}.json").write_text(json.dumps(built))
        environment = os.environ | {"AUDIT_BUILDS": str(copy)}
        run = partial(subprocess.run, cwd=ROOT, env=environment, capture_output=True)
        return any(run([*PYTEST, "-n", "0", test]).returncode == 1 for *_, test in likeliest[:TESTS_TRIED])


def main(*wanted):
    sources = [*SOURCES.rglob("[A-Z]*.vy"), *(path for each in USERS_OF_MODULES for path in ROOT.glob(each))]
    with ProcessPoolExecutor() as pool:
        codes = [code for both in pool.map(codes_of, sources) for code in both]
        lines = dict(statements({line for code in codes for line in code.lines.values()}))
        traces = trace(codes)
        seen = {mark for _, _, ran, _ in traces for mark in ran}
        unrun = [line for line, marks in lines.items() if not seen.issuperset(marks)]
        for line in unrun:
            print(f"not run: {line}  {text_of(line)}")
        print(f"{len(lines) - len(unrun)} of {len(lines)} statements are run.", flush=True)
        guards = [
            line
            for line in lines
            if GUARD.search(text_of(line)) and any(text in line for text in wanted or [""])
        ]
        verdicts = pool.map(partial(is_missed, codes=codes, traces=traces), guards)
        idle = []
        for line, missed in zip(guards, verdicts, strict=True):
            if not missed:
                idle.append(line)
                print(f"not missed: {line}  {text_of(line)}", flush=True)
    print(f"{len(guards) - len(idle)} of {len(guards)} guards fail a test when they are taken out.")
    return bool(unrun or idle)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
