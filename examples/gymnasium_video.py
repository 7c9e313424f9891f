"""Gymnasium's two video recorders film the shipped defender."""

import gymnasium
from gymnasium.wrappers import RecordVideo, vector

import soccer_policies
from soccer_envs.extras import import_extra

import_extra("moviepy", "examples")  # The recorder needs it.

defender = soccer_policies.load("hassle")

env = gymnasium.make("Soccer/Hassle-v0", render_mode="rgb_array")
env = RecordVideo(env, "runs/gymnasium-video/one", episode_trigger=lambda episode: True)
observation, info = env.reset(seed=1)
while "outcome" not in info:
    observation, reward, terminated, truncated, info = env.step(defender.act(env, observation))
env.close()

envs = gymnasium.make_vec("Soccer/Hassle-v0", num_envs=2, render_mode="rgb_array")
envs = vector.RecordVideo(
    envs, "runs/gymnasium-video/batch", episode_trigger=lambda number: number == 0, video_length=15
)
observations, infos = envs.reset(seed=1)
for _ in range(15):
    observations, *_ = envs.step(defender.act(envs, observations))
envs.close()

print(f"The first duel ended in {info['outcome']}. The films are in runs/gymnasium-video")
