"""The option `observation`, by which any task shows Best Corner in place of its own features."""

from dataclasses import replace
from functools import cache

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.tasks.best_corner import CORNERS, SCORE_FEATURES, best_corner, corner_scores
from soccer_envs.tasks.definition import Feature, Game, Task

OBSERVATIONS = ["features", "scores", "state"]
STATE_FEATURE = Feature("best_corner", 0.0, CORNERS - 1.0, "corner")


@jit
def observe_scores(game: Game, params: Params, seat: int, out: Floats) -> None:
    scores = corner_scores(game.world, seat)
    for corner in range(CORNERS):
        out[corner] = scores[corner]


@jit
def observe_state(game: Game, params: Params, seat: int, out: Floats) -> None:
    out[0] = best_corner(game.world, seat)


@cache  # Kernels are looked up by the task's identity.
def observed_as(definition: Task, observation: str) -> Task:
    if observation == "scores":
        return replace(definition, features=SCORE_FEATURES, observe=observe_scores, states=None)
    if observation == "state":
        return replace(definition, features=(STATE_FEATURE,), observe=observe_state, states=CORNERS)
    return definition
