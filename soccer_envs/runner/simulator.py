"""The built-in simulator's drivers: one fused kernel call a step. `cuda/` has the GPU's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import loop
from soccer_envs.runner.actions import checked_actions
from soccer_envs.runner.compiler import kernel
from soccer_envs.runner.results import Step
from soccer_envs.runner.threads import SharedKernel
from soccer_envs.tasks.definition import Task


class Driver(ABC):
    """Holds a batch on one device, makes that device's arrays, and runs templates there."""

    holds_all_state = True
    games: NDArray[Any]
    setups: NDArray[Any]
    empty: Callable[[Any, Any], Any]
    zeros: Callable[[Any, Any], Any]
    checked_actions: Callable[[Any, tuple[int, ...], Any, int], Any]

    def __init__(self, task: Task) -> None:
        self.task = task
        self.extra_info: dict[str, NDArray[Any]] = {}

    @abstractmethod
    def run(self, template: Any, *arguments: Any) -> None:
        """Call a template on every game."""

    @abstractmethod
    def spare_games(self) -> Any:
        """Room for a copy of each game."""

    @abstractmethod
    def ended_games(self) -> list[int]: ...

    def to_host(self, values: Any) -> Any:
        return values

    def bind(self, template: Any, *arguments: Any) -> Callable[[], None]:
        """`run` with these very arrays, at the least cost a call."""
        return partial(self.run, template, *arguments)

    def reset(self, chosen: NDArray[np.bool_], out: Step) -> None:
        self.run(loop.reset, chosen, out)

    def step(self, actions: NDArray[Any], out: Step) -> None:
        self.run(loop.step, actions, out)

    def close(self) -> None:  # noqa: B027 (no driver holds anything that needs it)
        pass


class Simulator(Driver):
    """On CPU threads."""

    def __init__(self, task: Task, games: NDArray[Any], setups: NDArray[Any], threads: int) -> None:
        super().__init__(task)
        self.games, self.setups, self._threads = games, setups, threads
        self.empty, self.zeros, self.checked_actions = np.empty, np.zeros, checked_actions
        self._kernels: dict[Any, SharedKernel] = {}

    def run(self, template: Any, *arguments: Any) -> None:
        arguments = (self.games, self.setups, *arguments)
        (self._kernels.get(template) or self._compile(template, arguments))(*arguments)

    def spare_games(self) -> NDArray[Any]:
        return np.empty_like(self.games)

    def ended_games(self) -> list[int]:
        ended: list[int] = self.games["outcome"].nonzero()[0].tolist()
        return ended

    def bind(self, template: Any, *arguments: Any) -> Callable[[], None]:
        arguments = (self.games, self.setups, *arguments)
        return partial(self._compile(template, arguments).kernel, *arguments, 0, len(self.games))

    def _compile(self, template: Any, arguments: tuple[Any, ...]) -> SharedKernel:
        if template not in self._kernels:
            compiled = kernel(template, self.task, *arguments, 0, 0)
            self._kernels[template] = SharedKernel(compiled, len(self.games), self._threads)
        return self._kernels[template]
