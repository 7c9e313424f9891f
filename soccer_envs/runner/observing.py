"""What a seat is shown."""

from typing import Any

from numpy.typing import NDArray

from soccer_envs.runner.compiler import MOST_ABREAST, observes_abreast, task, template, template_if
from soccer_envs.runner.setup import Setup
from soccer_envs.sim.hints import scratch32
from soccer_envs.sim.params import Params
from soccer_envs.tasks.definition import Game

LANES = 16  # Games observed abreast. Their records still lie in the nearest cache.
TILE = LANES * MOST_ABREAST


@template
def write_features(game: Game, params: Params, seat: int, out: NDArray[Any]) -> None:
    task.observe(game, params, seat, out)
    scale_features(out)


@template
def scaled(value: float, index: int) -> float:
    value *= task.GAIN[index]
    value = value if value > task.LOW[index] else task.LOW[index]
    return value if value < task.HIGH[index] else task.HIGH[index]  # type: ignore[no-any-return]


@template
def scale_features(out: NDArray[Any]) -> None:
    for index in range(task.FEATURES):
        out[index] = scaled(out[index], index)


@template_if(observes_abreast)
def observe_abreast(games: NDArray[Any], setup: Setup, observations: NDArray[Any]) -> None:
    """Observe LANES games. In the tile, each feature's values lie side by side."""
    tile = scratch32(TILE)
    for agent in range(setup.agent_count):
        seat = setup.seat_of[agent]
        for lane in range(LANES):
            task.observe(games[lane], setup.params, seat, tile[lane::LANES][: task.FEATURES])
        for lane in range(LANES):
            for index in range(task.FEATURES):
                observations[lane, agent, index] = scaled(tile[index * LANES + lane], index)
