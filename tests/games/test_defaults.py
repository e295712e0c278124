"""A new room gets the best rules, by every route."""

import json

import pytest

from parlour.bots.agent_tools import AgentTools
from parlour.bots.simulation import Simulation
from parlour.core.errors import BadInput
from parlour.core.game.plan import settings_for
from parlour.games import catalogue, pots, tanks, tictactoe
from parlour.kit import DAY, Opening
from parlour.scenarios import export, file, runner
from parlour.sdk.client import client_class
from tests.support.arcades import run

BEST = {
    "pots": {"fair_play": True, "treasury": None},
    "tanks": {"fair_play": True, "hearts": 3},
    "tictactoe": {"fair_play": True, "opener": "loser", "may_refuse": True, "reward": 20, "treasury": None},
}


def resolved(game, wishes, given=None):
    return game.rules.open(1, Opening("host", settings_for(game, wishes, given or {}), 0)).settings


@pytest.mark.parametrize("name", BEST)
def test_every_route_gives_fair_play(hosted, name):
    game, ann = catalogue()[name], hosted.player("ann")
    first = client_class(game).create(ann).id
    for more in ([], ["--length", "10m"]):
        assert run(name, "create", "--as", "bob", *more, url=hosted.url).returncode == 0
    AgentTools(ann, catalogue(), lambda game: {}, limit=1000).open_room(name)
    rooms = [hosted.get(f"{name}/{first + n}")["settings"] for n in range(4)]
    rooms.append(vars(Simulation(game, 2, {}, 0).room.settings))
    assert [{key: room[key] for key in BEST[name]} for room in rooms] == [BEST[name]] * 5


@pytest.mark.parametrize("seats", [2, 5, 30, 200])
@pytest.mark.parametrize("length", [60, 600, DAY, 30 * DAY, 365 * DAY])
@pytest.mark.parametrize("preset", ["square", "hex"])
def test_a_tank_has_three_hearts_at_every_length(preset, length, seats):
    settings = resolved(tanks.GAME, {"preset": preset, "length": length, "seats": seats})
    assert (settings.hearts, settings.secret) == (3, preset == "square" and seats <= 32)
    assert 0.8 * length <= settings.epoch * settings.max_epochs <= length


def test_a_setting_that_is_given_carries_those_that_depend_on_it():
    assert resolved(tanks.GAME, {"length": 600}, {"max_epochs": 10}).epoch == 60
    assert resolved(tanks.GAME, {"length": 600}, {"epoch": "1m"}).endgame == 5
    assert resolved(tanks.GAME, {}, {"preset": "hex"}) == resolved(tanks.GAME, {"preset": "hex"})
    assert not resolved(tanks.GAME, {}, {"loot": 50}).secret
    assert resolved(pots.GAME, {}, {"duration": 8}).extend == 1
    assert resolved(pots.GAME, {}, {"bid_floor": 999}).bid_cap == 999
    classic = resolved(tictactoe.GAME, {}, {"fair_play": False, "governors": ["0x" + "1" * 40]})
    assert (classic.opener, classic.reward, classic.may_refuse, classic.treasury) == ("x", 0, False, "host")


def test_each_original_game_can_be_asked_for_by_name():
    first, second = (
        resolved(tanks.GAME, {"preset": preset, "original": True}) for preset in ("square", "hex")
    )
    assert (first.epoch, first.hearts, first.points, first.range, first.secret) == (DAY, 3, 0, 2, True)
    assert (second.epoch, second.points, second.range, second.fair_play) == (1800, 1, 3, False)
    table = resolved(pots.GAME, {"original": True})
    assert (table.duration, table.extend, table.bid_cap, table.fair_play) == (3600, 600, 0, False)


@pytest.mark.parametrize("on", ["model", "contracts"])
@pytest.mark.parametrize(
    ("head", "fees"),
    [({}, 8), ({"settings": {"fair_play": True}}, 8), ({"version": 2}, 8), ({"version": 3}, 0)],
)
def test_a_scenario_with_no_version_means_what_it_meant(head, fees, on):
    steps = [{"by": "ann", "do": "allocate", "pot": 5, "amount": 100}, {"wait": 3600}, {"do": "settle"}]
    scenario = file.parse(
        head | {"game": "pots", "steps": [*steps, {"expect": {"fees": fees, "owed": {"ann": 392}}}]}
    )
    assert runner.run(scenario, on).failure is None


@pytest.mark.parametrize("version", [1, 4, "3", True])
def test_a_version_that_is_not_known_is_refused(version):
    with pytest.raises(BadInput, match='"version" must be from 2 to 3'):
        file.parse({"version": version, "game": "pots", "steps": []})


@pytest.mark.parametrize(("name", "settings"), [("pots", {"sealed": True}), ("tanks", {}), ("tictactoe", {})])
def test_an_exported_game_states_its_version_and_plays_on_the_contracts(name, settings):
    game = Simulation(catalogue()[name], 2, settings, seed=1, rounds=2)
    for player in game.turns():
        if action := game.ask(player, game.game.strategy("hard")):
            game.play(player, action)
    written = json.loads(export.as_scenario(export.simulated(game))[0])
    assert written["version"] == 3
    assert runner.run(file.parse(written), "contracts").failure is None
