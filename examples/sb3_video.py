"""SB3's video recorder films a match of random agents."""

import numpy as np
from stable_baselines3.common.vec_env import VecVideoRecorder

import soccer_envs
from soccer_envs.extras import import_extra

import_extra("moviepy", "examples")  # The recorder needs it.

envs = soccer_envs.sb3_vec_env("match", 1, render_mode="rgb_array")  # 11 rows, one picture.
envs = VecVideoRecorder(envs, "runs/sb3-video", lambda step: step == 0, video_length=20)
envs.seed(0)
envs.reset()
dice = np.random.default_rng(0)
for _ in range(20):
    envs.step(dice.integers(envs.action_space.n, size=envs.num_envs))
envs.close()
