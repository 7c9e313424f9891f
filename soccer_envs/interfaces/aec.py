"""The PettingZoo AEC environment: agents choose in turn, and the game moves when the last has."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from soccer_envs.interfaces.parallel import ZooInterface


class SoccerAECEnv(ZooInterface, AECEnv):
    agent_selection: str
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    _cumulative_rewards: dict[str, float]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin an episode. `options` changes the task's options, from now on."""
        self._reset(seed, options)
        self._open_round()

    def restore(self, snapshot: NDArray[Any], seed: int | None = None) -> None:
        """Return to a snapshot, with the first agent to choose."""
        self._game.restore(snapshot, seed)
        self._open_round()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self.runner.require_started()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        self.runner.require_started()
        return super().last(observe)

    def observe(self, agent: str) -> NDArray[np.float32]:
        self.runner.require_started()
        return self._observations[agent].copy()

    def step(self, action: Any) -> None:
        if not self.agents:
            self.runner.require_running()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        turn = self._index[agent]
        self._game.choose(turn, action)
        if turn + 1 < len(self.possible_agents):
            if turn == 0:
                self.rewards = dict.fromkeys(self.agents, 0.0)
            self._cumulative_rewards[agent] = 0.0
            self.agent_selection = self.possible_agents[turn + 1]
            return
        played = self._play()
        self._observations, self.rewards, self.terminations, self.truncations, self.infos = played
        self._cumulative_rewards = self.rewards.copy()
        # Finished agents stay for one more turn each, in which they learn of the ending.
        self.agents, self.agent_selection = list(self._index), self.possible_agents[0]

    def _open_round(self) -> None:
        self._observations, self.infos = self._first()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.agent_selection = self.possible_agents[0]
        self._skip_agent_selection = None
