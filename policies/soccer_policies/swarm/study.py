"""What tuning a part consists of: its stages, its baselines and their evaluation."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from matplotlib.figure import Figure

from soccer_envs import Runner
from soccer_envs.sim.records import Between
from soccer_envs.tasks.open_play.game import Ending
from soccer_policies.experiments.statistics import mean
from soccer_policies.seeds import EVALUATION_SEED
from soccer_policies.swarm.part import TunedPart
from soccer_policies.swarm.search import LANES, Floats, Space, Swarm, fitness

GAMES = 250


@dataclass(frozen=True, kw_only=True)
class Settings:
    particles: Annotated[int, Between(2, 1000)] = 24
    generations: Annotated[int, Between(1, 10_000)] = 5
    """Of each stage."""
    attacks: Annotated[int, Between(LANES, 1_000_000)] = 512
    """Episodes that score a particle: a multiple of 32."""


@dataclass(frozen=True)
class Study:
    part: type[TunedPart]
    stages: Mapping[str, Space]  # Each starts round the answer of the one before.
    baselines: Mapping[str, Mapping[str, Any]]  # The task's options.
    picture: Callable[[Any], Figure]


def tune(
    study: Study,
    settings: Settings,
    seed: int,
    scores: dict[str, list[Floats]],
    threads: int | None = None,
    address: str | None = None,
) -> Iterator[dict[str, TunedPart]]:
    """Yield each stage's part so far after every generation.

    The particles' scores are added to `scores`. Generations that it holds are not played again.
    """
    parts, kind, answer = {}, study.part, np.zeros(0)
    first = seed * LANES % (EVALUATION_SEED - LANES)
    for name, space in study.stages.items():
        swarm = Swarm(space.size, settings.particles, seed, answer)
        known = scores.setdefault(name, [])
        for generation in range(settings.generations):
            options, fixed = space.options(swarm.ask()), {"method": kind.METHOD}
            if generation == len(known):
                attacks = settings.attacks
                known.append(fitness(kind.TASK, fixed, options, attacks, first, threads, address))
            swarm.tell(known[generation])
            answer = swarm.answer()
            parts[name] = kind(**space.options(answer))
            yield parts


def evaluate(
    task: str, options: Mapping[str, Any], episodes: int, threads: int | None = None, skip: int = 0
) -> dict[str, float]:
    """The mean return with its interval, and each ending's share, on the evaluation's seeds."""
    runner = Runner(task, min(GAMES, episodes), agents=(), threads=threads, **options)
    returns, endings = [], []
    for first in range(0, episodes, GAMES):
        returns.append(runner.play(1, EVALUATION_SEED + skip + first).returns[0, :, 0])
        endings.append(runner.games["ending"].copy())
    score, ended = mean(np.concatenate(returns)[:episodes]), np.concatenate(endings)[:episodes]
    shares = {it.name.lower(): float(np.mean(ended == it)) for it in Ending if it}
    return {"score": score.value, "low": score.low, "high": score.high, **shares}
