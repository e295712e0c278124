import csv
import io
import json

import pytest

from parlour.bots import series, simulate
from parlour.games import catalogue, tanks
from parlour.scenarios import export, file, runner
from tests.support.arcades import run
from tests.support.vyper import ROOT

FIELDS = {
    "pots": ["hard", "prudent", "bold", "sly"],
    "tanks": ["hard", "hunter", "guard", "hoarder", "healer"],
    "tictactoe": ["hard", "player"],
}


@pytest.mark.parametrize("game", FIELDS)
def test_a_seed_gives_the_same_results_on_one_core_or_two(game):
    def results(*flags):
        return json.loads(run("simulate", game, "--games", 6, "--rounds", 3, "--json", *flags).stdout)

    assert results("--jobs", 1) == results("--jobs", 2) != results("--seed", 1)


@pytest.mark.parametrize(
    ("game", "settings"), [*((game, {}) for game in FIELDS), ("tanks", {"secret": True, "max_epochs": 12})]
)
def test_a_simulated_game_passes_on_the_contracts(game, settings):
    strategies = [*FIELDS[game][1:], "random"]
    played, scores = series.play_game(series.Series(catalogue()[game], strategies, settings, rounds=3), 0)
    assert not any(score.refused for score in scores)
    text, caveats = export.as_scenario(export.simulated(played))
    assert (runner.run(file.parse(json.loads(text)), "contracts").failure, caveats) == (None, [])


@pytest.mark.parametrize("game", FIELDS)
def test_the_strong_bot_is_clear_of_the_others(game):
    """A short form of `bench.bots`."""
    enough = {"pots": 20, "tanks": 60, "tictactoe": 24}[game]
    for field, games in ((FIELDS[game], enough), (["hard", "random"], 12)):
        hard, *others = simulate(catalogue()[game], field, games=games, rounds=4, jobs=1)
        assert hard.win_low > max(other.win_high for other in others)


@pytest.mark.parametrize(
    ("body", "report"),
    [
        ("1 / 0", "bad.py:3: ZeroDivisionError"),
        ("while True: pass", "bad.py:3: took more than 0.1 s"),
        ("raise SystemExit(0)", "bad.py:3: SystemExit"),
        ("return 'allocate'", "bad.py:2: returned a str"),
        ("return Allocate(1, 100.5)", "bad.py:2: returned a bad Allocate. amount"),
        ("turn.room.pots.clear(); print('hi'); return Allocate(9, 1)", None),
    ],
)
def test_a_bad_strategy_is_reported_and_stops_nothing(tmp_path, body, report):
    (path := tmp_path / "bad.py").write_text(
        f"from parlour.games.pots import Allocate\ndef strategy(turn):\n    {body}\n"
    )
    done = run(
        "simulate",
        "pots",
        "-s",
        path,
        "-s",
        "sly",
        "--games",
        4,
        "--rounds",
        1,
        "--time-limit",
        0.1,
        "--json",
    )
    bad, sly = json.loads(done.stdout)
    assert (done.returncode, sly["win_rate"]) == (0, 1)
    assert report in done.stderr if report else bad["refused"] and not bad["faults"]


def test_a_sweep_is_written_as_csv_and_as_a_plot(tmp_path):
    plot = tmp_path / "sizes.png"
    done = run(
        "simulate",
        "tanks",
        "-s",
        "hunter",
        "-s",
        "guard",
        "--games",
        4,
        "--sweep",
        "size=4,9",
        "--csv",
        "--plot",
        plot,
    )
    assert [(row["size"], row["strategy"]) for row in csv.DictReader(io.StringIO(done.stdout[1:]))][1:3] == [
        ("4", "guard"),
        ("9", "hunter"),
    ]
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert run("simulate", "tanks", "--set", "sise=4").returncode == 2


def test_two_sweeps_make_a_grid(tmp_path):
    flags = "simulate tanks -s hunter -s guard --games 2 --sweep size=4,9 --sweep hearts=1,2 --json --plot"
    rows = json.loads(run(*flags.split(), tmp_path / "grid.png").stdout)
    assert [(row["size"], row["hearts"]) for row in rows[::2]] == [(4, 1), (4, 2), (9, 1), (9, 2)]


def test_functions_talk_hear_the_news_and_sleep():
    heard, calls = [], []

    def talker(turn):
        assert turn.room.phase(turn.now) == "playing"
        assert turn.room.tanks[turn.me].points == turn.room.points(turn.room.tanks[turn.me], turn.now)
        if not turn.memory:
            turn.memory["has spoken"] = True
            turn.say("hello")
            turn.say("psst", to="SEAT 2")
            return tanks.OfferPact("Seat 2", until=5)
        return None

    def listener(turn):
        calls.append(turn.now)
        heard.extend((turn.names[turn.me], text) for _, _, text in turn.messages)
        heard.extend((turn.names[turn.me], note.kind) for note in turn.news if note.kind == "offer")
        turn.sleep()

    standings = simulate(
        "tanks", [talker, listener, listener], games=1, settings={"max_epochs": 10, "heart_every": 0}
    )
    assert [(each.strategy, each.faults, each.refused) for each in standings] == [
        ("talker", {}, 0),
        *[("listener", {}, 0)] * 2,
    ]
    assert sorted(heard) == [
        ("seat 2", "hello"),
        ("seat 2", "offer"),
        ("seat 2", "psst"),
        ("seat 3", "hello"),
        ("seat 3", "offer"),
    ]
    assert len(calls) < 2 * 20, "there are 40 ticks"


@pytest.mark.parametrize(
    ("game", "file"),
    [("pots", "underdog"), ("tanks", "vulture"), ("tanks", "diplomat"), ("tictactoe", "neighbour")],
)
def test_an_example_plays_alike_in_its_own_process_and_trusted(game, file):
    field = [ROOT / f"examples/bots/{file}.py", "random"]
    apart, trusted = (simulate(game, field, games=3, rounds=3, trusted=each) for each in (False, True))
    assert apart == trusted and (apart[0].faults, apart[0].refused) == ({}, 0)
