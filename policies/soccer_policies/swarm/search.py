"""The swarm, and its fitness: the mean return of a task's episodes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats.qmc import LatinHypercube

from soccer_envs import Runner
from soccer_envs.extras import needs_extra
from soccer_policies.experiments.jobs import run_jobs

LANES = 32  # Games for each particle. Each plays its share of the episodes, one after another.
SPREAD = 0.35  # Of a swarm that starts round a known place.

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Space:
    """The options to tune, each with its lowest and its highest value."""

    bounds: Mapping[str, tuple[Any, Any]]

    @property
    def size(self) -> int:
        return sum(np.broadcast(*pair).size for pair in self.bounds.values())

    def options(self, places: Floats) -> dict[str, Floats]:
        """The options at places in the unit cube, whose axes run along the last axis."""
        found, start = {}, 0
        for name, (low, high) in self.bounds.items():
            layout = np.broadcast(low, high)
            shares = places[..., start : start + layout.size]
            shares = shares.reshape(places.shape[:-1] + layout.shape)
            found[name], start = low + shares * np.subtract(high, low), start + layout.size
        return found


def fitness(
    task: str,
    fixed: Mapping[str, Any],
    swarm: Mapping[str, Floats],
    episodes: int,
    seed: int,
    threads: int | None = None,
    address: str | None = None,
) -> Floats:
    """Each particle's mean return. All play the same episodes.

    They do so in one batch, or as a job each on the Ray cluster at `address`.
    """
    play = partial(_returns, task, fixed, episodes, seed)
    if address:
        jobs = {
            str(n): {"swarm": {name: it[n : n + 1] for name, it in swarm.items()}, "threads": 1}
            for n in range(len(next(iter(swarm.values()))))
        }
        returns = np.concatenate(list(run_jobs(play, jobs, address=address).values()), axis=1)
    else:
        returns = play(swarm, threads)
    return np.array(returns.mean(axis=(0, 2)))  # Summed here, so that both round alike.


def _returns(
    task: str,
    fixed: Mapping[str, Any],
    episodes: int,
    seed: int,
    swarm: Mapping[str, Floats],
    threads: int | None,
) -> Floats:
    """By round, particle and lane."""
    particles = len(next(iter(swarm.values())))
    options = {**fixed, **{name: it.repeat(LANES, axis=0) for name, it in swarm.items()}}
    runner = Runner(task, particles * LANES, agents=(), threads=threads, **options)
    played = runner.play(episodes // LANES, list(range(seed, seed + LANES)) * particles)
    return played.returns[..., 0].reshape(-1, particles, LANES).copy()


class Swarm:
    """pymoo's PSO in the unit cube. Told the same scores, it asks for the same places."""

    def __init__(self, size: int, particles: int, seed: int, start: ArrayLike = ()) -> None:
        """Along its first axes the swarm begins round `start`, and along the rest anywhere."""
        with needs_extra("swarm"):
            from pymoo.algorithms.soo.nonconvex.pso import PSO
            from pymoo.core.problem import Problem

        places, known = LatinHypercube(size, seed=seed).random(particles), np.size(start)
        places[:, :known] = np.clip(start + SPREAD * (2.0 * places[:, :known] - 1.0), 0.0, 1.0)
        self._problem = Problem(n_var=size, xl=0.0, xu=1.0)
        # Clerc's constants. pymoo's adaptive ones explore for longer than noisy scores can afford.
        self._pso = PSO(
            particles, places, w=0.729, c1=1.494, c2=1.494, adaptive=False, pertube_best=False,
            initial_velocity="zero", max_velocity_rate=0.4,
        )  # fmt: skip
        self._pso.setup(self._problem, seed=seed, termination=("n_gen", 2**31))

    def ask(self) -> Floats:
        self._asked = self._pso.ask()
        return np.array(self._asked.get("X"))

    def tell(self, scores: Floats) -> None:
        from pymoo.core.evaluator import Evaluator
        from pymoo.problems.static import StaticProblem

        Evaluator().eval(StaticProblem(self._problem, F=-scores[:, None]), self._asked)
        self._pso.tell(infills=self._asked)

    def answer(self) -> Floats:
        """The mean of the better half's best places. The single best has mostly been lucky."""
        places, costs = self._pso.pop.get("X", "F")
        best = np.argsort(costs[:, 0], kind="stable")[: len(places) // 2]
        return np.array(places[best].mean(axis=0))
