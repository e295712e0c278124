"""A simulated game as a PettingZoo AEC environment."""

from random import Random
from typing import Any, Generic

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from parlour.bots.simulation import ROUNDS, Simulation
from parlour.core.game.game import Game
from parlour.core.moves import Action
from parlour.core.room import R
from parlour.core.types import NEWEST, Address, Json

Array = NDArray[Any]


class GameEnv(AECEnv, Generic[R]):  # type: ignore[misc]
    """A game's environment. An agent is selected when it has a choice, and an action that the mask forbids is an error."""

    game: Game[R]
    edition = NEWEST
    """An environment keeps the rules that it was released with."""

    def __init__(
        self, name: str, players: int, settings: Json, render_mode: str | None, rounds: int = ROUNDS
    ) -> None:
        super().__init__()
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{n}" for n in range(players)]
        self._settings = settings
        self._rounds = rounds
        self._seeds = Random()
        self._is_seeded = False
        self.simulation = Simulation(self.game, players, settings, 0, rounds, self.edition)
        self._players = dict(zip(self.possible_agents, self.simulation.players, strict=True))
        self._agents = {player: agent for agent, player in self._players.items()}
        features, actions = self._spaces()
        mask = spaces.Box(0, 1, (actions,), np.int8)
        self._no_actions = np.zeros(actions, np.int8)
        self.observation_spaces = {
            a: spaces.Dict({"observation": features, "action_mask": mask}) for a in self._players
        }
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._players}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        self._begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._select()

    def observe(self, agent: str) -> Json:
        mask = self._mask if agent == self.agent_selection else self._no_actions
        return {"observation": self._features(self._players[agent]), "action_mask": mask.copy()}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self._mask) or not self._mask[action]:
            raise ValueError(f"The action mask of {agent} forbids {action}.")
        if move := self._action(self._players[agent], int(action)):
            self.simulation.play(self._players[agent], move)
        self._select()

    def render(self) -> str:
        view = self.game.document(self.simulation.room, self.simulation.now)
        return self.game.terminal(view, {str(player): agent for player, agent in self._agents.items()})

    def close(self) -> None:
        pass

    def _begin(self, seed: int | None) -> None:
        if seed is not None:
            self._seeds, self._is_seeded = Random(int(seed)), True
        seats = len(self.possible_agents)
        self.simulation = Simulation(
            self.game, seats, self._settings, self._seeds.getrandbits(64), self._rounds, self.edition
        )

    def __setstate__(self, state: Json) -> None:
        """Makes a copy whole. Vector wrappers copy an environment, and unseeded copies must not all play the same games."""
        self.__dict__.update(state)
        if not self._is_seeded:
            self._seeds = Random()

    def _select(self) -> None:
        for player in self.simulation.turns():
            if (mask := self._choices(player)) is not None:
                self.agent_selection, self._mask = self._agents[player], mask
                return
        self._mask = self._no_actions
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = dict(zip(self.possible_agents, self._outcome(), strict=True))
        self._cumulative_rewards = dict(self.rewards)

    def _outcome(self) -> list[float]:
        """The only reward, at the end: the winners share 1, and the others share -1."""
        players = self.simulation.players
        winners = self.simulation.winners()
        losers = len(players) - len(winners)
        if not losers:
            return [0.0] * len(players)
        return [1 / len(winners) if player in winners else -1 / losers for player in players]

    def _spaces(self) -> tuple[spaces.Box, int]:
        raise NotImplementedError

    def _features(self, player: Address) -> Array:
        raise NotImplementedError

    def _choices(self, player: Address) -> Array | None:
        """The action mask, or `None` if the player can only wait."""
        raise NotImplementedError

    def _action(self, player: Address, index: int) -> Action | None:
        raise NotImplementedError
