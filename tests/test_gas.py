import json

import pytest

from bench import gas, options, relayed


@pytest.mark.parametrize("game", gas.FILES)
def test_gas_is_within_its_target_and_has_not_risen(game):
    snapshot, figures = json.loads(gas.SNAPSHOT.read_text()), gas.measure(game)
    assert figures == {name: figure for name, figure in snapshot.items() if name.startswith(game)}, (
        "If the change is meant, run `python -m bench.gas --save` and update docs/performance.md."
    )
    for name, (_, target) in gas.TARGETS.items():
        if name.startswith(game):
            assert figures[name] <= target, name


def test_today_s_rules_add_little_and_actions_together_cost_less():
    assert max(usual for usual, _ in options.added_by_todays_rules().values()) <= options.MOST_ADDED
    assert max(options.each_of_three().values()) <= options.MOST_FOR_ONE_OF_THREE


def test_a_relayed_shot_costs_less_than_its_own_transaction():
    assert relayed.a_shot(games=1) <= relayed.MOST_IN_ONE_GAME
    assert relayed.a_shot(games=10) <= relayed.MOST_IN_TEN_GAMES


def test_a_returning_player_s_seal_is_within_its_targets():
    sealing, opening = options.of_seals()[1]
    assert sealing <= options.MOST_TO_SEAL
    assert opening <= options.MOST_TO_OPEN
