"""What a user pays besides steps: starting up, memory, and a share of the time in training."""

import os
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import gymnasium
import psutil
from stable_baselines3 import PPO

import soccer_envs
from soccer_envs.runner import memory
from speed_cases.stepping import actions_from, gymnasium_id, vector_env

FIRST_STEP = """
import time
start = time.perf_counter()
import soccer_envs
imported = time.perf_counter()
import gymnasium
env = gymnasium.make({!r})
env.reset(seed=0)
env.step(env.action_space.sample())
print(imported - start, time.perf_counter() - start)
"""


def start_up(task: str, cold: bool = False) -> tuple[float, float, bool]:
    """Seconds to the import and the first step of a fresh process, and whether it said why."""
    with TemporaryDirectory() as empty:
        variables = os.environ | ({"NUMBA_CACHE_DIR": empty} if cold else {})
        command = [sys.executable, "-c", FIRST_STEP.format(gymnasium_id(task))]
        done = subprocess.run(command, env=variables, check=True, capture_output=True, text=True)
    imported, stepped = map(float, done.stdout.split())
    return imported, stepped, "compiling" in done.stderr


def share_of_ppo(task: str, batch: int) -> float:
    """The share of PPO's wall time spent in `step`, with default settings but shorter rollouts."""
    env, spent, rollout = soccer_envs.sb3_vec_env(task, batch), [], 16
    step = env.step

    def timed_step(actions: Any) -> Any:
        start = time.perf_counter()
        results = step(actions)
        spent.append(time.perf_counter() - start)
        return results

    # SB3's default of 64 samples a minibatch would make the learner needlessly slow.
    model = PPO("MlpPolicy", env, n_steps=rollout, batch_size=4096, seed=0)
    model.learn(rollout * env.num_envs)
    vars(env)["step"], start = timed_step, time.perf_counter()
    model.learn(3 * rollout * env.num_envs, reset_num_timesteps=False)
    return sum(spent) / (time.perf_counter() - start)


def memory_growth(task: str, steps: int, batch: int = 4096) -> int:
    """The bytes by which the process grows over `steps` steps of single games."""
    env = gymnasium.make_vec(gymnasium_id(task), batch)
    env.reset(seed=0)
    actions, sizes = actions_from(env.action_space), []
    for calls in (100, steps // batch):
        for _ in range(calls):
            env.step(next(actions))
        sizes.append(psutil.Process().memory_info().rss)
    return int(sizes[1] - sizes[0])


def bytes_a_game(task: str, batch: int) -> float:
    """The most that is allocated at once while a vector env is made, reset and stepped."""
    tracemalloc.start()
    env = vector_env(task, batch)
    results = env.reset(seed=0)
    results = env.step(env.action_space.sample())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    del results
    return peak / batch


def seconds_to_refuse(task: str, batch: int) -> float:
    """Infinite if the batch is accepted."""
    start = time.perf_counter()
    try:
        gymnasium.make_vec(gymnasium_id(task), batch)
    except MemoryError:
        return time.perf_counter() - start
    return float("inf")


def seconds_to_refuse_in_container(task: str, batch: int, limit: int) -> float:
    """The same under a limit. Only root can set one, so a folder stands in for the kernel's."""
    with TemporaryDirectory() as folder:
        for name, text in {"cgroup": "0::/", "memory.max": limit, "memory.current": 0}.items():
            Path(folder, name).write_text(f"{text}\n")
        with patch.multiple(memory, CGROUPS=Path(folder), MEMBERSHIPS=Path(folder, "cgroup")):
            return seconds_to_refuse(task, batch)
