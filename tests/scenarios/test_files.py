import json
from dataclasses import replace
from pathlib import Path

import pytest

from parlour.core.errors import BadInput, Refusal, Unavailable
from parlour.games import catalogue
from parlour.games.pots import Pots
from parlour.scenarios import file, runner
from tests.support.arcades import run

FOLDER = Path(__file__).with_name("files")
FILES = [path for game in catalogue() for path in sorted(FOLDER.glob(f"{game}-*.json"))]
SHARED_POT = (FOLDER / "pots-shared-pot.json").read_text()


@pytest.mark.parametrize("on", [pytest.param("contracts", marks=pytest.mark.slow), "model"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_file_goes_as_written(path, on):
    assert runner.run(file.read(path), on).failure is None


@pytest.mark.parametrize("on", ["contracts", "model"])
def test_one_wrong_number_fails_and_is_named(tmp_path, on):
    (path := tmp_path / "wrong.json").write_text(SHARED_POT.replace('"bob": 353', '"bob": 354'))
    done = run("scenario", path, "--on", on)
    assert done.returncode == 1
    assert f"{path}: step 6: owed.bob: expected 354, actual 353" in done.stderr


@pytest.mark.parametrize("on", ["contracts", "model"])
@pytest.mark.parametrize(
    ("step", "failure"),
    [
        ({"by": "ann", "do": "allocate", "pot": 1, "amount": 100, "refused": True}, "but it was accepted"),
        ({"do": "settle"}, "but it was refused"),
        ({"expect": {"pool": False}}, "expected false, actual 0"),
        ({"expect": {"pols": 0}}, "no such value"),
        ({"expect": {"net": {"zed": 1}}}, "net.zed: expected 1, actual 0"),
    ],
)
def test_a_step_that_goes_otherwise_fails(step, failure, on):
    assert failure in runner.run(file.parse({"game": "pots", "steps": [step]}), on).failure


def test_a_refusal_by_the_rules_never_passes_for_the_contract_s(monkeypatch):
    def refuse(room, move):
        raise Refusal("No.")

    def on_contracts(**step):
        scenario = file.parse({"game": "pots", "steps": [{"do": "fund", "amount": 1} | step]})
        return runner.run(scenario, "contracts")

    monkeypatch.setitem(vars(Pots.game), "rules", replace(Pots.game.rules, play=refuse))
    assert "but it was accepted" in on_contracts(refused=True).failure
    with pytest.raises(Unavailable, match="that the rules refuse"):
        on_contracts()


def test_json_has_the_gas_of_each_step():
    done = run("scenario", FOLDER / "pots-empty-table.json", "--json")
    line = json.loads(done.stdout)
    assert (done.returncode, line["ok"]) == (0, True)
    assert [gas is not None for gas in line["gas"]] == [False, False, True, False, True, False]
    assert line["create_gas"] > 21_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("{", "not JSON"),
        ("[]", "is an object"),
        ('{"game": "chess", "steps": []}', '"game" must be one of'),
        ('{"game": "pots", "settings": {"fnuds": 1}, "steps": []}', "Unknown key 'fnuds'"),
        ('{"game": "pots", "steps": [{"do": "fold"}]}', "step 1: Prudent Pot has no action 'fold'"),
        ('{"game": "pots", "steps": [{"do": "fund", "amount": "five"}]}', "step 1: amount"),
        ('{"game": "pots", "steps": [{"wait": -1}]}', "step 1"),
        (
            '{"game": "pots", "steps": [{"by": "ann", "do": "fund", "amount": 5}, {"expect": {"net": {"Ann": 0}}}]}',
            "'Ann' is also written 'ann'",
        ),
        ('{"game": "pots", "steps": [{"expect": {"round": 2, "round": 1}}]}', "'round' is given twice"),
    ],
)
def test_an_unreadable_file_exits_2(tmp_path, content, cause):
    path = tmp_path / "bad.json"
    if content:
        path.write_text(content)
    done = run("scenario", path, "--on", "model")
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(
    "part",
    [
        lambda many: {"steps": [{"do": "move", "path": [[1, 1] for _ in many], "refused": True}]},
        lambda many: {"steps": [{"do": "act-together", "actions": [{"do": "move", "path": [*many]}]}]},
        lambda many: {"steps": [{"expect": {"owed": {f"player {n}": 0 for n in many}}}]},
        lambda many: {"steps": [], "settings": {"guests": [f"guest {n}" for n in many]}},
    ],
    ids=["path", "nested", "names", "settings"],
)
def test_a_million_values_are_refused_before_any_is_read(tmp_path, part):
    (path := tmp_path / "large.json").write_text(json.dumps({"game": "tanks"} | part(range(10**6))))
    with pytest.raises(BadInput, match="holds at most 10,000 values"):
        file.read(path)
