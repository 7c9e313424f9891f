"""The CPU driver of the built-in simulator: one fused kernel call a step."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import loop
from soccer_envs.runner.compiler import kernel
from soccer_envs.runner.results import Step
from soccer_envs.runner.threads import SharedKernel
from soccer_envs.tasks.definition import Task


class Simulator:
    holds_all_state = True

    def __init__(self, task: Task, games: NDArray[Any], setups: NDArray[Any], threads: int) -> None:
        self.task, self.games, self.setups, self._threads = task, games, setups, threads
        self.extra_info: dict[str, NDArray[Any]] = {}
        self._kernels: dict[Any, SharedKernel] = {}

    def run(self, template: Any, *arguments: Any) -> None:
        """Call a template on every game."""
        arguments = (self.games, self.setups, *arguments)
        (self._kernels.get(template) or self._compile(template, arguments))(*arguments)

    def bind(self, template: Any, *arguments: Any) -> Callable[[], None]:
        """`run` on one thread with these very arrays, at the least cost a call."""
        arguments = (self.games, self.setups, *arguments)
        return partial(self._compile(template, arguments).kernel, *arguments, 0, len(self.games))

    def reset(self, chosen: NDArray[np.bool_], out: Step) -> None:
        self.run(loop.reset, chosen, out)

    def step(self, actions: NDArray[Any], out: Step) -> None:
        self.run(loop.step, actions, out)

    def close(self) -> None:
        pass

    def _compile(self, template: Any, arguments: tuple[Any, ...]) -> SharedKernel:
        if template not in self._kernels:
            compiled = kernel(template, self.task, *arguments, 0, 0)
            self._kernels[template] = SharedKernel(compiled, len(self.games), self._threads)
        return self._kernels[template]
