"""Times steps on a GPU, with actions that are there already."""

from collections.abc import Callable
from itertools import cycle, islice

import torch

from speed_cases.stepping import actions_from, spread, vector_env
from speed_cases.timing import Timing, seconds_per_call

QUEUED = 8  # Steps between two waits for the GPU, as a learner would not wait after each.


def seconds_per_launch(call: Callable[[], object], seconds: float) -> float:
    def burst() -> None:
        for _ in range(QUEUED):
            call()
        torch.cuda.synchronize()

    call()  # It may compile, and it moves the games to the GPU.
    return seconds_per_call(burst, seconds) / QUEUED


def vector(task: str, batch: int, seconds: float) -> Timing:
    env = vector_env(task, batch, device="cuda")
    cycles, drawn = spread(env.runner, task), islice(actions_from(env.action_space), 61)
    actions = cycle([torch.as_tensor(each, device="cuda") for each in drawn])
    return Timing(cycles, seconds_per_launch(lambda: env.step(next(actions)), seconds))
