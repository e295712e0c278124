"""A game without turns as a PettingZoo parallel environment. A step is one tick of the simulation."""

from typing import Any

from gymnasium import spaces
from pettingzoo import ParallelEnv

from parlour.core.types import Json
from parlour.envs._base import GameEnv

WAIT = 0


class ParallelGameEnv(ParallelEnv):  # type: ignore[misc]
    """An environment in which all act at once.

    The actions are played in a shuffled order. One that is not legal when its moment comes is passed over.
    """

    def __init__(self, by_turns: GameEnv[Any]) -> None:
        """It has the observations, the actions and the rewards of `by_turns`."""
        self._env = by_turns
        self.metadata = by_turns.metadata
        self.render_mode = by_turns.render_mode
        self.possible_agents = by_turns.possible_agents
        self.observation_spaces = by_turns.observation_spaces
        self.action_spaces = by_turns.action_spaces

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> tuple[Json, Json]:
        self._env._begin(seed)
        self._next = self._env.simulation.next_player()
        self.agents = list(self.possible_agents)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions: Json) -> tuple[Json, Json, Json, Json, Json]:
        env, agents = self._env, self.agents
        infos = {agent: {"refused": False} for agent in agents}
        for _ in agents:
            if self._next is None:
                break
            agent = env._agents[self._next]
            infos[agent]["refused"] = not self._play(agent, int(actions.get(agent, WAIT)))
            self._next = env.simulation.next_player()
        is_over = self._next is None
        observations = self._observations()
        rewards = (
            dict(zip(agents, env._outcome(), strict=True))
            if is_over and agents
            else dict.fromkeys(agents, 0.0)
        )
        if is_over:
            self.agents = []
        return observations, rewards, dict.fromkeys(agents, is_over), dict.fromkeys(agents, False), infos

    def render(self) -> str:
        return self._env.render()

    def _play(self, agent: str, index: int) -> bool:
        mask, player = self._masks[agent], self._env._players[agent]
        if not 0 <= index < len(mask) or not mask[index]:
            return False
        action = self._env._action(player, index)
        return action is None or self._env.simulation.play(player, action)

    def _observations(self) -> Json:
        env, self._masks = self._env, {}
        for agent in self.agents:
            mask = None if self._next is None else env._choices(env._players[agent])
            if mask is None:
                mask = env._no_actions.copy()
                mask[WAIT] = 1
            self._masks[agent] = mask
        return {
            agent: {"observation": env._features(env._players[agent]), "action_mask": mask.copy()}
            for agent, mask in self._masks.items()
        }
