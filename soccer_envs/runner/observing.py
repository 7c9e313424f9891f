"""What a seat is shown."""

from typing import Any

from numpy.typing import NDArray

from soccer_envs.runner.compiler import task, template
from soccer_envs.sim.params import Params
from soccer_envs.tasks.definition import Game


@template
def write_features(game: Game, params: Params, seat: int, out: NDArray[Any]) -> None:
    task.observe(game, params, seat, out)
    scale_features(out)


@template
def scale_features(out: NDArray[Any]) -> None:
    for index in range(task.FEATURES):
        value = out[index] * task.GAIN[index]
        value = value if value > task.LOW[index] else task.LOW[index]
        out[index] = value if value < task.HIGH[index] else task.HIGH[index]
