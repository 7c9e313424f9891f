"""Duels from starts that training never sees."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.tasks.definition import Outcome
from soccer_policies.dribbler.policy import LearnedDribbler
from soccer_policies.evaluation import evaluate

DEFENDERS = ("blocker", "interceptor", "naive")
FIRST_SEED = 10**6


def play(
    policy: LearnedDribbler | None,
    episodes: int,
    seed: int = FIRST_SEED,
    task: str = "dribble",
    **options: Any,
) -> NDArray[np.int8]:
    """Each episode's outcome. Episode i starts from `seed` + i; without a policy, scripts play."""
    return evaluate(task, policy, episodes, seed=seed, batch=episodes, **options).outcomes


def successes(policy: LearnedDribbler | None, episodes: int, **options: Any) -> NDArray[np.bool_]:
    """Which episodes end in `success`, with a row for each of the DEFENDERS."""
    outcomes = [play(policy, episodes, defender=name, **options) for name in DEFENDERS]
    return np.equal(outcomes, Outcome.SUCCESS)
