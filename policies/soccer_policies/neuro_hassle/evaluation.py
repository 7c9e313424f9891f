"""Scores defenders on starts that training never draws."""

import math
from collections.abc import Callable
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_policies.evaluation import Actor, play_rounds, runner_for
from soccer_policies.seeds import EVALUATION_SEED

ENDINGS = (Outcome.SUCCESS, Outcome.FAILURE, Outcome.PANIC, Outcome.TIMEOUT, Outcome.ERRONEOUS)
SCRIPTS = ("random", "naive", "interceptor", "blocker")
GAMES = 250

Act = Callable[[Runner, NDArray[np.float32]], Any]


def play_duels(
    defender: str | Act, episodes: int, seed: int = EVALUATION_SEED, **options: Any
) -> NDArray[np.int8]:
    """The outcomes of a script or of a policy's `act`.

    A game's n-th start depends only on its seed, so every defender meets the same starts.
    """
    if isinstance(defender, str):
        actor, options = None, {"defender": defender, **options}
    else:
        actor = _on_observations(defender)
    games = min(GAMES, episodes)
    with closing(runner_for("hassle", actor, games, **options)) as runner:
        return play_rounds(runner, actor, seed, math.ceil(episodes / games)).outcomes[:episodes]


def _on_observations(act: Act) -> Actor:
    return lambda runner, step: act(runner, step.observations)
