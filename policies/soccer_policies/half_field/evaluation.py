"""Plays whole episodes of `half_field`, on either backend, and sums them up."""

from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Autoreset, Runner, Step
from soccer_envs.tasks.definition import Outcome
from soccer_policies.baselines.scoring import EVALUATION_SEED, Actor, acting
from soccer_policies.experiments.statistics import share
from soccer_policies.network import NetworkPolicy

ENDINGS = {
    "goals": Outcome.SUCCESS,
    "captured": Outcome.FAILURE,
    "out": Outcome.ERRONEOUS,
    "timeouts": Outcome.TIMEOUT,
}
BATCH = 1000
CURVE_EPISODES = 500


class Trials(NamedTuple):
    """How each episode ended, and after how many cycles."""

    outcomes: NDArray[np.int8]
    cycles: NDArray[np.int64]

    @property
    def goals(self) -> NDArray[np.bool_]:
        return np.equal(self.outcomes, Outcome.SUCCESS)

    def summary(self) -> dict[str, Any]:
        """Counts of the endings, the scoring rate with its interval, and the cycles to a goal."""
        rate = share(self.goals)
        return {
            "episodes": len(self.outcomes),
            **{name: int(np.sum(self.outcomes == code)) for name, code in ENDINGS.items()},
            "rate": rate.value,
            "interval": [rate.low, rate.high],
            "cycles_to_goal": float(self.cycles[self.goals].mean()) if self.goals.any() else None,
        }


def _nobody(runner: Runner, step: Step) -> NDArray[Any]:
    """The actions of a runner that has no agents."""
    return np.zeros((runner.num_envs, 0), int)


def play(
    actor: Actor | None,
    episodes: int,
    seed: int = EVALUATION_SEED,
    batch: int = BATCH,
    **options: Any,
) -> Trials:
    """Episode i starts from `seed` + i. Without an actor, scripts play every seat."""
    games, outcomes, cycles = min(batch, episodes), [], []
    options = {"threads": 1, **options, **({} if actor else {"agents": ()})}
    with closing(Runner("half_field", games, autoreset=Autoreset.NEXT_STEP, **options)) as runner:
        for first in range(0, episodes, games):
            step = runner.reset(seed + first)
            ended, played = np.zeros(games, np.int8), np.zeros(games, np.int64)
            while not ended.all():
                step = runner.step((actor or _nobody)(runner, step))
                played += ended == Outcome.RUNNING
                ended = np.where(ended, ended, step.outcomes)
            outcomes.append(ended)
            cycles.append(played)
    return Trials(np.concatenate(outcomes)[:episodes], np.concatenate(cycles)[:episodes])


def scoring_rate(policy: NetworkPolicy) -> float:
    """A quick score for learning curves, from starts that neither training nor evaluation uses."""
    return float(play(acting(policy), CURVE_EPISODES, seed=0).goals.mean())
