"""The lean way to step a runner of one game.

With one game, allocating results and checking them with NumPy would cost several times the cycle
itself. Here the buffers are made once, the kernel is bound to them, and single numbers go in and
out through memoryviews.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.arguments import require_known, whole_number
from soccer_envs.runner.actions import checked_actions
from soccer_envs.runner.results import LookAhead, Step
from soccer_envs.runner.runner import Runner
from soccer_envs.tasks.definition import Continuous

_WHOLE = {int, np.int64, np.int32}


class OneGame:
    """Choose each agent's action, then step. Each step overwrites the results: copy them out."""

    def __init__(self, runner: Runner, senses: Step | None = None, chosen: Any = None) -> None:
        self.runner, space, agents = runner, runner.action_space, runner.agents
        self.out = out = runner.new_step(np.zeros)
        self._actions: NDArray[Any]
        if isinstance(space, Continuous):
            self._actions = np.zeros((1, len(agents), space.size), np.float32)
            self._counts = [0] * len(agents)
        else:
            self._actions = np.zeros((1, len(agents)), np.int64)
            self._counts = space.tolist()
        self._backend: object = None  # Kernels are bound at the first step.
        self._cells, self._rows = self._actions[0].data, list(self._actions[0])
        self._turns = tuple(zip(range(len(agents)), agents, self._counts, strict=True))

        self.outcome, self.rewards = runner.games["outcome"].data, out.rewards[0].data
        self.observations, self.masks = out.observations[0], out.masks[0]
        self.first_observation, self.first_mask = out.observations[0, 0], out.masks[0, 0]
        if senses is not None:
            self._adopt(senses)
            self._actions[:] = chosen

    def __reduce__(self) -> tuple[Any, ...]:
        return OneGame, (self.runner, self.out, self._actions)

    def reset(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        if seed is None and not options and self.runner.backend is self._backend:
            self._begin()
        else:
            seed = None if seed is None else whole_number("seed", seed, 0)
            self._adopt(self.runner.reset(seed, None, options))

    def restore(self, snapshot: NDArray[Any], seed: int | None) -> None:
        self._adopt(self.runner.restore(snapshot, seed))

    def choose(self, agent: int, action: Any) -> None:
        if type(action) in _WHOLE and 0 <= action < self._counts[agent]:
            self._cells[agent] = action
            return
        space = self.runner.action_space
        if not isinstance(space, Continuous):
            space = space[agent : agent + 1]
        elif _is_within_box(action, space.size):
            self._rows[agent][...] = action
            return
        self._actions[0, agent] = checked_actions(action, (), space)[0, 0]

    def choose_all(self, actions: Mapping[str, Any]) -> None:
        """Take an action for every agent, by name."""
        cells = self._cells
        try:
            for index, agent, count in self._turns:
                action = actions[agent]
                if type(action) in _WHOLE and 0 <= action < count:
                    cells[index] = action
                else:
                    self.choose(index, action)
            if len(actions) == len(self._turns):
                return
        except (KeyError, IndexError, TypeError):
            if isinstance(actions, Mapping) and set(actions) == set(self.runner.agents):
                raise
        self._refuse(actions)

    def step(self) -> None:
        if self.outcome[0] or self.runner.backend is not self._backend:
            self.runner.require_running()
            self._bind()
        self._advance()

    def look_ahead(self, agent: int, actions: ArrayLike | None) -> LookAhead:
        row = None if actions is None else np.asarray(actions)[None]
        return LookAhead(*(each[0] for each in self.runner.look_ahead(row, agent)))

    def state(self) -> NDArray[np.float32]:
        return self.runner.state().reshape(-1)

    def _bind(self) -> None:
        self._advance = self.runner.bind("step", self._actions, self.out)
        self._begin = self.runner.bind("reset", np.ones(1, np.bool_), self.out)
        self._backend = self.runner.backend

    def _adopt(self, senses: Step) -> None:
        self.out.observations[:], self.out.masks[:] = senses.observations, senses.masks

    def _refuse(self, actions: Any) -> None:
        self.runner.require_running()
        if not isinstance(actions, Mapping):
            raise TypeError(f"Actions must be a dict by agent; got {type(actions).__name__}")
        for agent in actions:
            require_known(agent, self.runner.agents, "agent")
        missing = [agent for agent in self.runner.agents if agent not in actions]
        raise ValueError(f"Every agent needs an action; there is none for {', '.join(missing)}")


def _is_within_box(action: Any, size: int) -> bool:
    if type(action) is not np.ndarray or action.shape != (size,) or action.dtype.kind != "f":
        return False
    for value in action.tolist():  # noqa: SIM110 (twice as fast as all)
        if not -1.0 <= value <= 1.0:
            return False
    return True
