"""Tunes the scripted blocker on the seen attackers, so that the learner has a fair rival."""

from typing import Literal

import numpy as np
import tyro
from numpy.typing import NDArray
from scipy.optimize import differential_evolution

from soccer_envs.runner import Runner
from soccer_envs.tasks.definition import Outcome

RANGES = {
    "blocker_pace": (0.0, 1.0),
    "blocker_lead": (0.0, 3.0),
    "blocker_reach": (0.3, 2.0),
    "blocker_engage": (0.0, 6.0),
    "blocker_daring": (-3.0, 12.0),
    "blocker_lookahead": (0.0, 10.0),
}


def main(
    episodes: int = 1000, generations: int = 20, seed: int = 0, players: Literal[1, 2] = 1
) -> None:
    """Print the best settings found. A whole generation plays as one batch, on the same starts."""
    ranges = RANGES | ({"blocker_screen": (0.0, 2.0)} if players == 2 else {})

    def miss_rates(population: NDArray[np.float64]) -> NDArray[np.float64]:
        size = population.shape[1]
        options = dict(zip(ranges, population.repeat(episodes, axis=1), strict=True))
        runner = Runner("hassle", size * episodes, agents=(), players=players, **options)
        outcomes = runner.play(1, np.tile(np.arange(episodes), size)).outcomes
        return (outcomes != Outcome.SUCCESS).reshape(size, episodes).mean(axis=1)

    best = differential_evolution(
        miss_rates,
        list(ranges.values()),
        maxiter=generations,
        popsize=6,
        tol=0.0,
        rng=seed,
        polish=False,
        vectorized=True,
        updating="deferred",
    )
    print(f"Success on the tuning starts: {1.0 - best.fun:.1%}")
    for name, value in zip(ranges, best.x, strict=True):
        print(f"{name} = {value:.2f}")


if __name__ == "__main__":
    tyro.cli(main)
