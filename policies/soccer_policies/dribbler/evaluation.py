"""Duels from starts that training never sees."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.tasks.definition import Outcome
from soccer_policies.dribbler.policy import LearnedDribbler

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
    agents = None if policy else ()
    runner = Runner(task, episodes, agents=agents, autoreset=Autoreset.NEXT_STEP, **options)
    step, outcomes = runner.reset(seed), np.zeros(episodes, np.int8)
    nobody = np.zeros((episodes, 0), np.int64)
    while not outcomes.all():
        step = runner.step(policy.act(runner, step.observations) if policy else nobody)
        outcomes = np.where(outcomes, outcomes, step.outcomes)
    return outcomes


def successes(policy: LearnedDribbler | None, episodes: int, **options: Any) -> NDArray[np.bool_]:
    """Which episodes end in `success`, with a row for each of the DEFENDERS."""
    outcomes = [play(policy, episodes, defender=name, **options) for name in DEFENDERS]
    return np.equal(outcomes, Outcome.SUCCESS)
