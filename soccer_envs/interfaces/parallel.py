"""The PettingZoo parallel environment: one game, in which all agents act at once."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, Space
from numpy.typing import ArrayLike, NDArray
from pettingzoo import ParallelEnv

from soccer_envs.arguments import require_known
from soccer_envs.interfaces.base import METADATA, Frame, Interface
from soccer_envs.runner import Autoreset, LookAhead, Runner
from soccer_envs.runner.one_game import OneGame
from soccer_envs.runner.options import TaskLike, option_dict, option_fields

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


class ZooInterface(Interface):
    """What PettingZoo's two forms share. All agents stay until the episode ends."""

    def __init__(
        self,
        task: TaskLike,
        *,
        max_cycles: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        runner = Runner(task, 1, autoreset=Autoreset.DISABLED, max_steps=max_cycles, **options)
        super().__init__(runner, render_mode)
        name = f"{runner.task.name}_v{runner.task.version}"
        self.metadata = {**METADATA, "name": name, "is_parallelizable": True}
        self.possible_agents = list(runner.agents)
        self.agents: list[str] = []
        self._index = {agent: index for index, agent in enumerate(runner.agents)}
        self.observation_spaces = {agent: self._observation_space() for agent in runner.agents}
        self.action_spaces = {agent: self._action_space(i) for agent, i in self._index.items()}
        self._game = OneGame(runner)
        self._fewer_actions = [
            (agent, space.n)
            for agent, space in self.action_spaces.items()
            if isinstance(space, Discrete) and space.n < runner.mask_size
        ]
        self._running = dict.fromkeys(runner.agents, False)

    @property
    def max_cycles(self) -> int | None:
        """The steps after which an episode is truncated."""
        return self.runner.max_steps

    @max_cycles.setter
    def max_cycles(self, limit: int | None) -> None:
        self.runner.max_steps = limit

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def look_ahead(self, actions: ArrayLike | None = None, agent: str | None = None) -> LookAhead:
        """One noise-free cycle after each of an agent's `actions`; by default, the first's all."""
        agent = self.possible_agents[0] if agent is None else agent
        require_known(agent, self._index, "agent")
        return self._game.look_ahead(self._index[agent], actions)

    def state(self) -> NDArray[np.float32]:
        """The whole true world, for a centralised critic."""
        return self._game.state()

    def render(self) -> Frame | None:
        return self._draw()

    def close(self) -> None:
        self._release()

    def _reset(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        known = option_fields(self.runner.task) if options else {}
        options = option_dict(options) if options else {}
        # PettingZoo's API lets a caller pass any key, so an unknown one cannot be an error.
        if unknown := [key for key in options if key not in known]:
            warnings.warn(f"reset() ignores {unknown}; it can change {list(known)}", stacklevel=3)
        self._game.reset(seed, {key: value for key, value in options.items() if key in known})

    def _first(self) -> tuple[Observations, Infos]:
        self.agents = [] if self._game.outcome[0] else list(self._index)
        return self._senses({})

    def _play(
        self,
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play the actions that have been chosen."""
        game, agents = self._game, self._index
        game.step()
        info: dict[str, Any] = {}
        if self._reports_cycles or self.runner.backend.extra_info:
            info = {key: each.item(0) for key, each in self._step_counts(game.out.cycles).items()}
        observations, infos = self._senses(info)
        if outcome := game.outcome[0]:
            self.agents = []
            for own, words in zip(infos.values(), self._words, strict=True):
                own["outcome"] = words[outcome]
            terminated = dict.fromkeys(agents, game.out.terminated.item())
            truncated = dict.fromkeys(agents, game.out.truncated.item())
        else:
            terminated, truncated = self._running.copy(), self._running.copy()
        rewards = dict(zip(agents, game.rewards.tolist()))  # noqa: B905
        return observations, rewards, terminated, truncated, infos

    def _senses(self, info: dict[str, Any]) -> tuple[Observations, Infos]:
        game, agents = self._game, self._index
        if self.render_mode:
            self._show()
        # One copy for all agents, of which each gets its own row. A strict zip would be slower.
        observations = dict(zip(agents, self._seen(game.observations.copy())))  # noqa: B905
        if not self.runner.mask_size:
            return observations, {agent: info.copy() for agent in agents}
        masks = zip(agents, game.masks.copy())  # noqa: B905
        infos = {agent: {**info, "action_mask": mask} for agent, mask in masks}
        for agent, count in self._fewer_actions:
            infos[agent]["action_mask"] = infos[agent]["action_mask"][:count]
        return observations, infos


class SoccerParallelEnv(ZooInterface, ParallelEnv):
    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Begin an episode. `options` changes the task's options, from now on."""
        self._reset(seed, options)
        return self._first()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        self._game.choose_all(actions)
        return self._play()

    def restore(
        self, snapshot: NDArray[Any], seed: int | None = None
    ) -> tuple[Observations, Infos]:
        """Return to a snapshot, whose future repeats unless `seed` gives it another."""
        self._game.restore(snapshot, seed)
        return self._first()
