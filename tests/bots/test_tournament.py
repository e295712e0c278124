import csv
import io
import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import psutil
import pytest

from parlour.bots.tournament import Results, seat_fairly, standing_of
from tests.support.arcades import run
from tests.support.vyper import ROOT

MOVER = "def strategy(turn):\n    return turn.random.choice([None, *turn.legal])\n"
BAD = {
    "hangs": (
        "while True:\n        try:\n            while True: pass\n        except: pass",
        "took more than 0.2 s",
    ),
    "sleeps": ("import time; time.sleep(999)", "sleeps.py:2: took more than 0.2 s"),
    "exits": ("import os; os._exit(0)", "ended its process, with status 0"),
    "crashes": ("import ctypes; ctypes.string_at(0)", "crashed: Segmentation fault"),
    "eats": ("hoard = [bytes(10**8) for _ in range(10**4)]", "eats.py:2: ran out of memory"),
    "reads": ("input()", "has no input to read"),
    "spawns": (
        "import subprocess; subprocess.Popen(['sleep', '999']); 1 / 0",
        "spawns.py:2: ZeroDivisionError",
    ),
    "typo": ("return (", "typo.py:2: SyntaxError"),
}


def test_thirty_files_are_ranked_with_each_fault_named_and_no_process_left(tmp_path):
    (folder := tmp_path / "class 7b").mkdir()
    for name, (body, _) in BAD.items():
        (folder / f"{name}.py").write_text(f"def strategy(turn):\n    {body}\n")
    (folder / "misnamed.py").write_text("def play(turn): pass\n")
    (folder / "random.py").write_text(f"import random\nprint(random.random())\n{MOVER}")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (folder / f"{encoding}.py").write_bytes(
            f"# Zo\u00eb\u2019s bot\n{MOVER}".replace("\n", "\r\n").encode(encoding)
        )
    for name in ("ann", "bob"):
        (folder / name).mkdir()
        (folder / name / "helper.py").write_text(f"OWNER = {name!r}\n")
        (folder / name / "bot.py").write_text(f"import helper\nassert helper.OWNER == {name!r}\n{MOVER}")
    (folder / "._junk.py").write_bytes(b"\0\5")
    for n in range(15):
        (folder / f"student {n}.py").write_text(MOVER)

    flags = "--games 2 --seats 2 --time-limit 0.2 --memory-limit 300 --set max_epochs=12 --json"
    done = run("tournament", "tanks", folder, *flags.split(), TOURNAMENT=str(tmp_path))
    rows = {
        row["strategy"].removeprefix(f"{folder}/").removesuffix(".py"): row for row in json.loads(done.stdout)
    }
    assert (done.returncode, len(rows)) == (0, 30)
    faults = {name: " ".join(row["faults"]) for name, row in rows.items() if row["faults"]}
    assert faults.keys() == {*BAD, "misnamed"}
    for name, (_, words) in BAD.items():
        assert words in faults[name] and words in done.stderr and rows[name]["win_rate"] == 0
    assert [row["win_rate"] for row in rows.values()] == sorted(
        (row["win_rate"] for row in rows.values()), reverse=True
    )
    left = [
        each
        for each in psutil.process_iter(["environ"])
        if (each.info["environ"] or {}).get("TOURNAMENT") == str(tmp_path)
    ]
    assert left == []


def test_a_seed_gives_one_ranking_on_any_number_of_cores():
    def ranking(*flags):
        entrants = ["random", "sly", "bold", "prudent", ROOT / "examples/bots/underdog.py"]
        return run("tournament", "pots", *entrants, "--games", 4, "--rounds", 2, "--csv", *flags).stdout

    one_core = ranking("--jobs", 1)
    assert one_core == ranking("--jobs", 2) != ranking("--seed", 1)
    assert [row["faults"] for row in csv.DictReader(io.StringIO(one_core))] == ["0"] * 5


def test_a_strategy_is_sent_only_its_own_view(tmp_path):
    (spy := tmp_path / "spy.py").write_text(
        "import gc\nfrom parlour.games.tanks import Tank\ndef strategy(turn):\n"
        "    assert not any(type(it) is Tank and it.sealed and it.player != turn.me for it in gc.get_objects())\n"
    )
    flags = ["simulate", "tanks", "-s", spy, "-s", "random", "-s", "random", "--games", 1, "--json"]
    flags += ["--set", "secret=true", "--set", "range=20", "--set", "hearts=50", "--set", "max_epochs=8"]
    assert [bool(json.loads(run(*flags, *more).stdout)[0]["faults"]) for more in ([], ["--trusted"])] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("entrants", "seats"), [(30, 4), (7, 2), (5, 4), (9, 3)])
def test_entrants_sit_as_often_and_meet_as_evenly_as_they_can(entrants, seats):
    tables = seat_fairly(list(map(str, range(entrants))), seats, 25, Random(1))
    sittings = Counter(entrant for table in tables for entrant in table)
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert all(len(set(table)) == seats for table in tables) and set(sittings.values()) <= {25, 26}
    assert (
        len(meetings) == entrants * (entrants - 1) // 2
        and max(meetings.values()) - min(meetings.values()) <= 4
    )


def test_entrants_who_did_equally_well_share_a_rank():
    even = standing_of("one", [])
    ranking = [replace(even, games=4, win_rate=rate) for rate in (0.5, 0.5, 0.0)] + [even]
    results = Results(ranking, Counter(), Counter(), [])
    assert [results.rank_of(each) for each in ranking] == [1, 1, 3, 4]
