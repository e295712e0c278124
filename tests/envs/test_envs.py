import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from parlour.envs import pots_v0, tanks_v0, tictactoe_v0

ENVS = [
    pots_v0.env,
    tanks_v0.env,
    tictactoe_v0.env,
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
    seen = env.game.seen_by(env.simulation.room, env.simulation.players[0])
    assert set(seen.layout().cells.values()) == set("XO?") != set(env.simulation.room.layout().cells.values())
