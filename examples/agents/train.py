"""Trains a linear policy for `tanks_v1` by REINFORCE, against three tanks that play at random. It needs only numpy.

python examples/agents/train.py [EPISODES]
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour.envs import tanks_v1

Array = NDArray[Any]
LEARNER = "player_0"
LEARNING_RATE = 0.03
BATCH = 10

env = tanks_v1.parallel_env(players=4)
random = np.random.default_rng(0)


def chances(weights: Array, features: Array, mask: Array) -> Array:
    """A softmax over the legal actions. With weights of zero, that is random play."""
    scores = np.where(mask, weights @ features, -np.inf)
    odds: Array = np.exp(scores - scores.max())
    return odds / float(odds.sum())


def play(weights: Array, seed: int) -> tuple[bool, float, Array]:
    """Returns whether the learner won, its reward, and the gradient of the log-probability of its choices."""
    seen, _ = env.reset(seed)
    gradient = np.zeros_like(weights)
    while env.agents:
        actions = {agent: random.choice(np.flatnonzero(own["action_mask"])) for agent, own in seen.items()}
        features = np.append(seen[LEARNER]["observation"], 1)
        policy = chances(weights, features, seen[LEARNER]["action_mask"])
        actions[LEARNER] = random.choice(len(policy), p=policy)
        gradient -= np.outer(policy, features)
        gradient[actions[LEARNER]] += features
        seen, rewards, _, _, _ = env.step(actions)
    has_survived = bool(seen[LEARNER]["observation"][0])
    return has_survived, rewards[LEARNER], gradient


def train(weights: Array, episodes: int) -> None:
    squares = np.zeros_like(weights)
    for first in range(0, episodes, BATCH):
        played = [play(weights, seed) for seed in range(first, first + BATCH)]
        mean_reward = np.mean([reward for _, reward, _ in played])
        step = sum((reward - mean_reward) * gradient for _, reward, gradient in played)
        squares = 0.9 * squares + 0.1 * np.square(step)  # RMSProp
        weights += LEARNING_RATE * step / (np.sqrt(squares) + 1e-6)


def report(name: str, weights: Array, games: int) -> None:
    played = [play(weights, 10**6 + seed) for seed in range(games)]
    rewards = [reward for _, reward, _ in played]
    margin = 1.96 * np.std(rewards) / np.sqrt(games)
    survived = np.mean([has_survived for has_survived, _, _ in played])
    print(f"{name}: reward {np.mean(rewards):+.2f} ± {margin:.2f}, survives {survived:.0%} of {games} games")


if __name__ == "__main__":
    seen, _ = env.reset(0)
    weights = np.zeros((len(seen[LEARNER]["action_mask"]), len(seen[LEARNER]["observation"]) + 1))
    episodes = int(sys.argv[1]) if sys.argv[1:] else 800
    report("Random play", weights, episodes // 4)
    train(weights, episodes)
    report("Trained", weights, episodes // 4)
