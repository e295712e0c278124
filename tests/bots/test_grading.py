"""Thirty submissions, as learning platforms give them, are each ranked or listed with a reason."""

import io
import json
import signal
import subprocess
import zipfile

import psutil
import pytest

from parlour.bots.confinement import why_it_cannot_be_had
from tests.support.arcades import PARLOUR, eventually

BIDS = """
from parlour.games.pots import Allocate

def strategy(turn):
    if not turn.room.seat(turn.me).stakes:
        return Allocate({pot}, turn.room.min_bid)
"""
PLAIN = BIDS.format(pot=1)
TUNED = "import tuning\n" + BIDS.format(pot="tuning.POT")
OBSTACLE = why_it_cannot_be_had()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def submissions(marks, port):
    by_student = {
        "Zipped": {"bot.zip": zipped({"work/bot.py": PLAIN, "__MACOSX/._bot.py": "x"})},
        "Notebook": {
            "bot.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": ["%time\n", PLAIN]}]})
        },
        "Text": {"bot.py.txt": PLAIN},
        "Underscore": {"_bot.py": PLAIN},
        "Tested": {"bot.py": PLAIN, "test_bot.py": "import bot", "lib/helper.py": ""},
        "Essay": {"essay.pdf": "%PDF"},
        "Reader": {"bot.py": f"raise ValueError(open({str(marks)!r}).read())"},
        "Writer": {"bot.py": f"open({str(marks)!r}, 'w').write('A+')\n{PLAIN}"},
        "Caller": {"bot.py": f"import socket\nsocket.create_connection(('127.0.0.1', {port}))\n{PLAIN}"},
        "Random": {"bot.py": "import random\n" + BIDS.format(pot="random.randint(1, 5)")},
        "Set": {"bot.py": BIDS.format(pot="int(turn.random.choice(list(set('12345'))))")},
        "Numpy": {"bot.py": "import numpy\n" + BIDS.format(pot="numpy.random.randint(1, 6, 1)[0]")},
        "Tuned": {"bot.py": TUNED, "tuning.py": "POT = 2"},
        "Mistuned": {"bot.py": TUNED, "tuning.py": "POT = 9"},
        "Loops": {"bot.py": "def strategy(turn):\n    while True: pass"},
        "Idle": {"bot.py": "def strategy(turn): pass"},
    } | {f"Plain {n}": {"bot.py": BIDS.format(pot=n % 5 + 1)} for n in range(13)}
    moodle = {
        f"{student}_{100 + place}_assignsubmission_file/{name}": text
        for place, (student, files) in enumerate(by_student.items())
        for name, text in files.items()
    }
    return moodle | {"canvas_LATE_77_9003_bot-1.py": TUNED, "canvas_LATE_77_9004_tuning.py": "POT = 3"}


def grade(*arguments):
    done = subprocess.run(
        [*PARLOUR, "tournament", "pots", *map(str, arguments), "--json"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return {row["student"]: row for row in json.loads(done.stdout)}


@pytest.mark.skipif(OBSTACLE is not None, reason=str(OBSTACLE))
def test_a_class_is_graded_twice_with_the_same_result(tmp_path, service):
    marks = tmp_path / "marks.txt"
    marks.write_text("the teacher's own")
    (tmp_path / "class.zip").write_bytes(zipped(submissions(marks, service.server_port)))
    first, second = (
        grade(
            tmp_path / "class.zip",
            "--games",
            2,
            "--rounds",
            1,
            "--set",
            "duration=60",
            "--seed",
            4,
            "--jobs",
            jobs,
        )
        for jobs in (1, 2)
    )
    assert first == second
    assert (len(first), first["canvas"]["id"]) == (30, "77")
    troubled = {student for student, row in first.items() if row["faults"]}
    assert troubled == {"Essay", "Reader", "Writer", "Caller", "Mistuned", "Loops", "Idle"}
    assert "essay.pdf" in str(first["Essay"]["faults"])
    assert marks.read_text() == "the teacher's own" and "teacher's own" not in json.dumps(first)
    assert min(first[each]["rank"] for each in ("Loops", "Idle")) > max(
        row["rank"] for student, row in first.items() if student not in troubled
    )


def test_trusted_bots_each_get_their_own_helper(tmp_path):
    for student, pot in (("good", 2), ("bad", 9)):
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "bot.py").write_text(TUNED)
        (tmp_path / "class" / student / "tuning.py").write_text(f"POT = {pot}")
    rows = grade(tmp_path / "class", "--trusted", "--games", 2, "--rounds", 1, "--jobs", 1)
    assert rows["bad"]["faults"] and not rows["good"]["faults"]


def test_where_code_cannot_be_confined_nothing_runs_unasked(tmp_path):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{PLAIN}")
    command = [*PARLOUR, "tournament", "pots", tmp_path / "bot.py", "sly"]
    done = subprocess.run(command, env={"PATH": ""}, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, "--unconfined" in done.stderr, (tmp_path / "ran").exists()) == (2, True, False)


def test_a_tournament_that_is_ended_leaves_no_process(tmp_path):
    (tmp_path / "bot.py").write_text(PLAIN)
    flags = ["--games", "100000", "--jobs", "2", *(["--unconfined"] if OBSTACLE else [])]
    with psutil.Popen([*PARLOUR, "tournament", "pots", tmp_path / "bot.py", "sly", *flags]) as running:
        eventually(lambda: len(running.children(recursive=True)) >= 5, 60)
        children = running.children(recursive=True)
        running.send_signal(signal.SIGTERM)
    eventually(lambda: not any(each.is_running() and each.status() != "zombie" for each in children))
