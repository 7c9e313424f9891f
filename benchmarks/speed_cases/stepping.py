"""Times steps through each interface, with random actions that are drawn beforehand."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import soccer_envs
from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.interfaces.registration import registry_id
from soccer_envs.runner import Autoreset
from speed_cases.timing import seconds_per_call

SAMPLE_GAMES, SAMPLE_STEPS, SAMPLE_EVERY = 8, 6000, 47


def gymnasium_id(task: str) -> str:
    return registry_id(task, CATALOGUE[task].version)


def actions_from(space: gymnasium.Space[Any]) -> Iterator[Any]:
    space.seed(0)
    count = int(np.clip(2**18 // np.prod(space.shape, dtype=int), 3, 1009))
    return cycle([space.sample() for _ in range(count)])


@cache
def sample(task: str, scripted: bool = False) -> tuple[NDArray[Any], float, float]:
    """Games from all through an episode, the cycles in a step, and the share of steps that end one.

    Large batches start from these games, or the few steps that are timed would all be kick-offs.
    """
    agents = () if scripted else None
    runner = Runner(task, SAMPLE_GAMES, agents=agents, autoreset=Autoreset.SAME_STEP, threads=1)
    runner.reset(seed=0)
    actions = cycle([np.empty((SAMPLE_GAMES, 0), int)])
    if not scripted:
        env = gymnasium.make_vec(gymnasium_id(task), SAMPLE_GAMES, agents=runner.agents)
        actions = actions_from(env.action_space)
    games, cycles, endings = [], 0, 0
    for step in range(SAMPLE_STEPS):
        action = next(actions)
        out = runner.step(action[:, None] if len(runner.agents) == 1 else action)
        cycles, endings = cycles + out.cycles.sum(), endings + np.count_nonzero(out.outcomes)
        if step % SAMPLE_EVERY == 0:
            games.append(runner.snapshot())
    steps = SAMPLE_GAMES * SAMPLE_STEPS
    return np.concatenate(games, dtype=runner.games.dtype), cycles / steps, endings / steps


def spread(runner: Runner, task: str) -> None:
    games = sample(task, not runner.agents)[0]
    chosen = np.random.default_rng(0).integers(len(games), size=runner.num_envs)
    runner.restore(games.take(chosen), seed=0)


def vector(task: str, batch: int, threads: int, seconds: float) -> float:
    """Cycles a second through `make_vec`, with the task's default agents."""
    env = gymnasium.make_vec(gymnasium_id(task), batch, agents=Runner(task).agents, threads=threads)
    spread(env.runner, task)
    actions, (_, cycles, endings) = actions_from(env.action_space), sample(task)
    # The step after an ending only resets: its time counts, and it plays no cycle.
    played = batch * cycles / (1.0 + endings)
    return played / seconds_per_call(lambda: env.step(next(actions)), seconds)


def sb3(task: str, batch: int, threads: int, seconds: float) -> float:
    env = soccer_envs.sb3_vec_env(task, batch, threads=threads)
    spread(env.runner, task)
    actions = actions_from(gymnasium.vector.utils.batch_space(env.action_space, env.num_envs))
    return batch * sample(task)[1] / seconds_per_call(lambda: env.step(next(actions)), seconds)


def scripted(task: str, batch: int, threads: int, seconds: float) -> float:
    runner = Runner(task, batch, agents=(), autoreset=Autoreset.SAME_STEP, threads=threads)
    spread(runner, task)
    nothing = np.empty((batch, 0), int)
    return batch * sample(task, True)[1] / seconds_per_call(lambda: runner.step(nothing), seconds)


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
