"""Times steps through each interface, with random actions that are drawn beforehand."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import soccer_envs
from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.interfaces.registration import registry_id
from soccer_envs.runner import Autoreset, Step
from soccer_envs.runner.snapshots import as_bytes
from speed_cases.timing import Timing, seconds_per_call, time_calls

SAMPLE_GAMES, SAMPLE_CYCLES, SAMPLE_EVERY = 12, 6000, 47


def gymnasium_id(task: str) -> str:
    return registry_id(task, CATALOGUE[task].version)


def actions_from(space: gymnasium.Space[Any]) -> Iterator[Any]:
    space.seed(0)
    count = int(np.clip(2**18 // np.prod(space.shape, dtype=int), 3, 1009))
    return cycle([space.sample() for _ in range(count)])


@cache
def sample(task: str, mode: Autoreset, **options: Any) -> tuple[NDArray[Any], float]:
    """Games from all through their episodes, and the mean cycles in a step.

    Batches start from these games, or the few steps that are timed would all be kick-offs. With
    NEXT_STEP, the step after an ending only resets: its time counts, and it plays no cycle.
    """
    env = vector_env(
        task, SAMPLE_GAMES, threads=1, autoreset_mode=AutoresetMode[mode.name], **options
    )
    env.reset(seed=0)
    actions, runner = actions_from(env.action_space), env.runner
    games, cycles, steps = [], 0, 0
    while cycles < SAMPLE_GAMES * SAMPLE_CYCLES:
        out = runner.step(next(actions), env.action_space.shape[: 1 + (len(runner.agents) > 1)])
        cycles, steps = cycles + int(out.cycles.sum()), steps + SAMPLE_GAMES
        if cycles > len(games) * SAMPLE_GAMES * SAMPLE_EVERY:
            games.append(as_bytes(runner.snapshot()))
    return np.concatenate(games), cycles / steps


def vector_env(task: str, batch: int, **options: Any) -> Any:
    """`make_vec` with all of the task's default agents."""
    return gymnasium.make_vec(gymnasium_id(task), batch, agents=Runner(task).agents, **options)


def spread(runner: Runner, task: str, **options: Any) -> float:
    """Fill a batch with sampled games, each with a future of its own. Give a step's mean cycles."""
    samples, cycles = sample(task, runner.autoreset, **options)
    runner.reset(seed=0)
    games, rng = runner.games, np.random.default_rng(0)
    # Not by `restore`, whose checks of a large batch take longer than the timing.
    samples.take(rng.integers(len(samples), size=len(games)), 0, as_bytes(games), "clip")
    for stream in (games["episodes"], games["dice"], games["world"]["noise"]):
        stream["state"] = rng.integers(2**63, size=len(games))
    return cycles * len(games)


def counted(runner: Runner) -> Callable[[int], float]:
    """From now on, note the cycles of each step. The result sums those of the latest steps."""
    step, cycles = runner.step, []

    def noted_step(*arguments: Any) -> Step:
        out = step(*arguments)
        cycles.append(out.cycles)
        return out

    vars(runner)["step"] = noted_step
    return lambda steps: float(np.sum(cycles[-steps:]))


def vector_step(task: str, threads: int, batch: int, **options: Any) -> tuple[Any, Any]:
    """A function that steps a new batch, and one that counts the cycles of its latest calls."""
    env = vector_env(task, batch, threads=threads, **options)
    spread(env.runner, task, **options)
    actions = actions_from(env.action_space)
    return lambda: env.step(next(actions)), counted(env.runner)


def vector(task: str, threads: int, batch: int, seconds: float, **options: Any) -> Timing:
    step, played = vector_step(task, threads, batch, **options)
    return time_calls(step, seconds, played)


def sb3(task: str, threads: int, batch: int, seconds: float) -> Timing:
    env = soccer_envs.sb3_vec_env(task, batch, threads=threads)
    spread(env.runner, task)
    actions = actions_from(batch_space(env.action_space, env.num_envs))
    return time_calls(lambda: env.step(next(actions)), seconds, counted(env.runner))


def fused(task: str, threads: int, batch: int, seconds: float) -> Timing:
    """Whole episodes between scripts, from their starts."""
    runner = Runner(task, batch, agents=(), threads=threads)
    runner.reset(seed=0)
    return time_calls(runner.play, seconds, counted(runner))


def single(identifier: str, seconds: float) -> float:
    """Seconds a step of `gymnasium.make`, resets included."""
    env = gymnasium.make(identifier)
    env.reset(seed=0)
    actions = actions_from(env.action_space)

    def step() -> None:
        _, _, terminated, truncated, _ = env.step(next(actions))
        if terminated or truncated:
            env.reset()

    return seconds_per_call(step, seconds)


def parallel(task: str, seconds: float) -> float:
    env = soccer_envs.parallel_env(task)
    env.reset(seed=0)
    actions = actions_by_agent(env)

    def step() -> None:
        env.step(next(actions))
        if not env.agents:
            env.reset()

    return seconds_per_call(step, seconds)


def aec(task: str, seconds: float) -> float:
    """Seconds for a turn of every agent."""
    env = soccer_envs.env(task)
    env.reset(seed=0)
    actions = actions_by_agent(env)

    def play_round() -> None:
        for action in next(actions).values():
            env.last()
            env.step(action)
        if any(env.last(observe=False)[2:4]):
            env.reset()

    return seconds_per_call(play_round, seconds)


def actions_by_agent(env: Any) -> Iterator[dict[str, Any]]:
    rng = np.random.default_rng(0)
    for agent in env.possible_agents:
        env.action_space(agent).seed(int(rng.integers(2**31)))
    return cycle([{a: env.action_space(a).sample() for a in env.agents} for _ in range(1009)])
