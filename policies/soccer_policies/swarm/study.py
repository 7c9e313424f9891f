"""What tuning a part consists of: its stages, its baselines and their evaluation."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from soccer_envs import Runner
from soccer_envs.tasks.open_play.game import Ending
from soccer_policies.experiments.runs import RunError
from soccer_policies.experiments.statistics import mean
from soccer_policies.swarm.part import TunedPart
from soccer_policies.swarm.search import LANES, Floats, Space, Swarm, fitness

FIRST_SEED = 10**9  # Of the evaluation. Tuning stays below it.
GAMES = 250
MOST_EPISODES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Settings:
    particles: int = 24
    generations: int = 5
    """Of each stage."""
    attacks: int = 512
    """Episodes that score a particle: a multiple of 32."""

    def check(self) -> None:
        for name, least, most in (("particles", 2, 1000), ("generations", 1, 10_000)):
            if not least <= getattr(self, name) <= most:
                raise RunError(
                    f"--{name} must be from {least} to {most}; got {getattr(self, name)}"
                )
        if self.attacks not in range(LANES, MOST_EPISODES + 1, LANES):
            raise RunError(
                f"--attacks must be a multiple of {LANES} up to {MOST_EPISODES}; got {self.attacks}"
            )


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
) -> Iterator[dict[str, TunedPart]]:
    """Yield each stage's part so far after every generation.

    The particles' scores are added to `scores`. Generations that it holds are not played again.
    """
    parts, kind, answer = {}, study.part, np.zeros(0)
    first = seed * LANES % (FIRST_SEED - LANES)
    for name, space in study.stages.items():
        swarm = Swarm(space.size, settings.particles, seed, answer)
        known = scores.setdefault(name, [])
        for generation in range(settings.generations):
            options, fixed = space.options(swarm.ask()), {"method": kind.METHOD}
            if generation == len(known):
                known.append(fitness(kind.TASK, fixed, options, settings.attacks, first, threads))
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
        returns.append(runner.play(1, FIRST_SEED + skip + first).returns[0, :, 0])
        endings.append(runner.games["ending"].copy())
    score, ended = mean(np.concatenate(returns)[:episodes]), np.concatenate(endings)[:episodes]
    shares = {it.name.lower(): float(np.mean(ended == it)) for it in Ending if it}
    return {"score": score.value, "low": score.low, "high": score.high, **shares}
