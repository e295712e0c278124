import copy
import hashlib
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
import supersuit
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from parlour.envs import pots_v0, pots_v1, pots_v2, tanks_v0, tanks_v1, tanks_v2, tictactoe_v0, tictactoe_v1
from tests.support.vyper import ROOT

ENVS = [
    pots_v0.env,
    tanks_v0.env,
    tictactoe_v0.env,
    pots_v1.env,
    tanks_v1.env,
    pots_v2.env,
    tanks_v2.env,
    tictactoe_v1.env,
    lambda **more: pots_v2.env(sealed=True, **more),
    lambda **more: tanks_v1.env(preset="hex", size=2, secret=True, fair_play=True, **more),
    lambda **more: tanks_v0.env(preset="hex", size=2, secret=True, gap=3, **more),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("make", ENVS)
def test_pettingzoo_accepts_it(make):
    api_test(make(), num_cycles=500)
    seed_test(make)


@pytest.mark.parametrize("make", ENVS)
def test_the_rules_accept_whatever_the_mask_allows(make):
    env, random = make(render_mode="ansi"), np.random.default_rng(1)
    for seed in range(5):
        env.reset(seed)
        play = env.simulation.play
        env.simulation.play = lambda player, action, play=play: (
            play(player, action) or player not in env.simulation.players or pytest.fail(repr(action))
        )
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else random.choice(np.flatnonzero(seen["action_mask"])))
    assert env.render()


def fingerprint_of_random_play(env):
    random, seen = np.random.default_rng(1), hashlib.sha256()
    for seed in range(3):
        env.reset(seed)
        for _ in env.agent_iter():
            own, reward, over, _, _ = env.last()
            seen.update(own["observation"].tobytes() + own["action_mask"].tobytes() + str(reward).encode())
            env.step(None if over else random.choice(np.flatnonzero(own["action_mask"])))
    return seen.hexdigest()[:12]


AS_RELEASED = {
    "pots_v0": "e38bce87d5ad",
    "pots_v1": "9f032aeaad73",
    "tanks_v0": "2547a14e66e3",
    "tanks_v1": "1b444f4d09e9",
    "tictactoe_v0": "023da4de2a1c",
}
"""What release 0.2.0 gave."""


@pytest.mark.parametrize("name", AS_RELEASED)
def test_an_environment_keeps_the_rules_that_it_was_released_with(name):
    assert fingerprint_of_random_play(globals()[name].env()) == AS_RELEASED[name]


def test_sealed_points_and_covered_cells_do_not_show():
    env = tanks_v0.env(secret=True)
    env.reset(1)
    before = [env.observe(agent)["observation"] for agent in env.agents]
    env.simulation.room.tanks[env.simulation.players[0]].sealed += 5
    assert [
        (old != env.observe(agent)["observation"]).any()
        for old, agent in zip(before, env.agents, strict=True)
    ] == [1, 0, 0, 0]

    env = tictactoe_v0.env()
    env.reset(1)
    while env.simulation.room.level == 1:
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[0])
    assert env.last()[0]["observation"][:, :, 2].sum() == 3
    seen = env.game.rules.seen_by(env.simulation.room, env.simulation.players[0])
    assert set(seen.layout().cells.values()) == set("XO?") != set(env.simulation.room.layout().cells.values())


@pytest.mark.parametrize("make", ENVS)
def test_a_copy_made_in_mid_game_plays_on_as_the_original_does(make):
    def play(env, steps):
        random, seen = np.random.default_rng(2), []
        for _ in env.agent_iter(steps):
            own, reward, over, _, _ = env.last()
            seen.append((own["observation"].tolist(), reward))
            env.step(None if over else random.choice(np.flatnonzero(own["action_mask"])))
        return seen

    env = make()
    env.reset(3)
    play(env, 7)
    copies = [pickle.loads(pickle.dumps(env)), copy.deepcopy(env), env]
    first, second, third = (play(each, 10**6) for each in copies)
    assert first == second == third != []


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("module", [pots_v0, pots_v1, pots_v2, tanks_v0, tanks_v1, tanks_v2])
def test_pettingzoo_and_supersuit_take_a_parallel_one(module):
    parallel_api_test(module.parallel_env(), num_cycles=500)
    parallel_seed_test(module.parallel_env)
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(module.parallel_env()), 2)
    seen, _ = vector.reset(seed=1)
    endings, random = 0, np.random.default_rng(1)
    while endings < 16:
        seen, _, over, _, _ = vector.step(
            np.array([random.choice(np.flatnonzero(mask)) for mask in seen["action_mask"]])
        )
        endings += over.sum()
    assert seen["observation"].shape[0] == 8


def test_a_pact_is_made_and_kept_in_the_version_with_treaties():
    env = tanks_v1.parallel_env(players=2, size=2, points=5)
    env.reset(1)
    shot, offer, accept = 13, 18, 22
    seen = env.step({"player_0": offer})[0]
    assert seen["player_1"]["action_mask"][[shot, accept]].tolist() == [1, 1]
    seen = env.step({"player_1": accept})[0]
    assert [(own["action_mask"][shot], own["observation"][15 + 9]) for own in seen.values()] == [(0, 1)] * 2
    assert env.step({"player_0": shot})[4]["player_0"] == {"refused": True}


@pytest.mark.slow
@pytest.mark.thorough
def test_the_example_trains_a_policy_that_beats_random_play():
    done = subprocess.run(
        [sys.executable, ROOT / "examples/agents/train.py", "120"], capture_output=True, text=True, check=True
    )
    before, after = (
        [float(each) for each in found] for found in re.findall(r"reward (\S+) ± (\S+),", done.stdout)
    )
    assert after[0] - after[1] > before[0] + before[1]
