"""Gymnasium's vector wrappers around a native batch of duels."""

import gymnasium
import numpy as np
from gymnasium.wrappers.vector import (
    DictInfoToList,
    NormalizeObservation,
    NormalizeReward,
    RecordEpisodeStatistics,
)

import soccer_envs  # noqa: F401

envs = gymnasium.make_vec("Soccer/Hassle-v0", num_envs=64)
envs = DictInfoToList(NormalizeReward(NormalizeObservation(RecordEpisodeStatistics(envs))))
envs.action_space.seed(0)
envs.reset(seed=0)

endings = []
for _ in range(100):
    observations, rewards, terminated, truncated, infos = envs.step(envs.action_space.sample())
    endings += [infos[game] for game in np.flatnonzero(terminated | truncated)]
envs.close()

mean_return = np.mean([info["episode"]["r"] for info in endings])
print(f"{len(endings)} duels of random play returned {mean_return:.2f} on average")
