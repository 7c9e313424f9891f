"""Sums up episodes of `half_field`."""

from typing import Any

import numpy as np

from soccer_envs.tasks.definition import Outcome
from soccer_policies.evaluation import Trials, evaluate
from soccer_policies.experiments.statistics import share
from soccer_policies.network import NetworkPolicy

ENDINGS = {
    "goals": Outcome.SUCCESS,
    "captured": Outcome.FAILURE,
    "out": Outcome.ERRONEOUS,
    "timeouts": Outcome.TIMEOUT,
}
CURVE_EPISODES = 500


def summary(trials: Trials) -> dict[str, Any]:
    """Counts of the endings, the scoring rate with its interval, and the cycles to a goal."""
    goals, rate = trials.successes, share(trials.successes)
    return {
        "episodes": len(goals),
        **{name: int(np.sum(trials.outcomes == code)) for name, code in ENDINGS.items()},
        "rate": rate.value,
        "interval": [rate.low, rate.high],
        "cycles_to_goal": float(trials.cycles[goals].mean()) if goals.any() else None,
    }


def scoring_rate(policy: NetworkPolicy) -> float:
    """A quick score for learning curves, from starts that neither training nor evaluation uses."""
    return float(evaluate("half_field", policy, CURVE_EPISODES, seed=0, threads=1).successes.mean())
