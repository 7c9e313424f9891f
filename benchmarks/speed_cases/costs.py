"""What a user pays besides steps: starting up, memory, and the environment's share of training."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory
from typing import Any

import gymnasium
import psutil
from stable_baselines3 import PPO

import soccer_envs
from speed_cases.stepping import actions_from, gymnasium_id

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


def start_up(task: str, cold: bool = False) -> tuple[float, float]:
    """Seconds until the import, and until the first step, has finished in a fresh process."""
    with TemporaryDirectory() as empty:
        variables = os.environ | ({"NUMBA_CACHE_DIR": empty} if cold else {})
        command = [sys.executable, "-c", FIRST_STEP.format(gymnasium_id(task))]
        imported, stepped = subprocess.check_output(command, env=variables).split()
    return float(imported), float(stepped)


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
    env = gymnasium.make_vec(gymnasium_id(task), batch, autoreset_mode="SameStep")
    env.reset(seed=0)
    actions, sizes = actions_from(env.action_space), []
    for calls in (100, steps // batch):
        for _ in range(calls):
            env.step(next(actions))
        sizes.append(psutil.Process().memory_info().rss)
    return int(sizes[1] - sizes[0])
