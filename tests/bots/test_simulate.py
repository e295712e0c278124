import csv
import io
import json

import pytest

from parlour.bots import simulate, tournament
from parlour.games import catalogue
from parlour.scenarios import export, file, runner
from tests.support.arcades import run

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
    played, scores = tournament.play_game(
        tournament.Series(catalogue()[game], strategies, settings, rounds=3), 0
    )
    assert not any(score.refused for score in scores)
    text, caveats = export.as_scenario(export.simulated(played))
    assert (runner.run(file.parse(json.loads(text)), "contracts").failure, caveats) == (None, [])


@pytest.mark.parametrize("game", FIELDS)
def test_the_strong_bot_is_clear_of_the_others(game):
    """A short form of `bench.bots`."""
    games = {"pots": 20, "tanks": 200, "tictactoe": 24}[game]
    for field in (FIELDS[game], ["hard", "random"]):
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
    assert [(row["size"], row["strategy"]) for row in csv.DictReader(io.StringIO(done.stdout))][1:3] == [
        ("4", "guard"),
        ("9", "hunter"),
    ]
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert run("simulate", "tanks", "--set", "sise=4").returncode == 2
