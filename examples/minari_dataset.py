"""Minari collects the shipped defender's duels as a data set for offline learning."""

import os
from pathlib import Path

import gymnasium

import soccer_policies
from soccer_envs.extras import needs_extra

with needs_extra("examples"):
    import minari

os.environ["MINARI_DATASETS_PATH"] = str(Path("runs/minari").resolve())  # A relative one fails.
NAME = "soccer/hassle/expert-v0"


class WithOutcome(minari.StepDataCallback):
    """Minari wants the same keys in every info, and ours has an outcome only at the end."""

    def __call__(self, env, obs, info, **rest):
        return super().__call__(env, obs, {"success": info.get("outcome") == "success"}, **rest)


defender = soccer_policies.load("hassle")
env = minari.DataCollector(gymnasium.make("Soccer/Hassle-v0"), WithOutcome, record_infos=True)
for seed in range(20):
    observation, info = env.reset(seed=seed)
    while "outcome" not in info:
        observation, reward, terminated, truncated, info = env.step(defender.act(env, observation))
env.create_dataset(NAME, algorithm_name="neuroHassle", description=__doc__)
env.close()

dataset = minari.load_dataset(NAME)
won = sum(episode.infos["success"][-1] for episode in dataset)
print(f"{dataset.total_episodes} duels of {dataset.total_steps} steps in all, {won} of them won")
