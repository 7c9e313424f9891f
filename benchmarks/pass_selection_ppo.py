"""Stable-Baselines3's PPO as the passer, on the eight states and on the full features.

One seat learns in open play from the graded feedback. Its network then chooses for every outfield
player, on the ball and off it, in whole matches on the seeds that the automata are scored on.
"""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
import tyro
from numpy.typing import NDArray
from stable_baselines3 import PPO

import soccer_envs
from soccer_envs.runner import Autoreset
from soccer_policies.automata.evaluation import SHARES, summarise
from soccer_policies.automata.training import (
    EVALUATION_SEED,
    SEED_SPACING,
)
from soccer_policies.experiments.statistics import mean

GAMES = 128


@dataclass(frozen=True)
class Settings:
    seeds: int = 3
    kicks: int = 60_000
    """For each seed. A team of automata learns from about 4,000."""
    matches: int = 60
    observations: tuple[str, ...] = ("state", "features")


def train(observation: str, kicks: int, seed: int) -> PPO:
    envs = soccer_envs.sb3_vec_env(
        "pass_selection", GAMES, agents="left_7", observation=observation, feedback="graded"
    )
    return PPO(
        "MlpPolicy", envs, n_steps=16, batch_size=512, n_epochs=4, gamma=0.8, gae_lambda=0.8,
        learning_rate=lambda left: 0.003 * left, seed=seed * SEED_SPACING, device="cpu",
    ).learn(kicks)  # fmt: skip


def play(model: PPO, observation: str, matches: int) -> NDArray[Any]:
    """The final records of matches."""
    runner = soccer_envs.Runner(
        "pass_selection", matches, observation=observation, whole_match=True,
        autoreset=Autoreset.NEXT_STEP,
    )  # fmt: skip
    out, games, running = runner.reset(EVALUATION_SEED), runner.snapshot(), np.ones(matches, bool)
    while running.any():
        rows = out.observations.reshape(-1, *model.observation_space.shape)
        actions, _ = model.predict(rows.astype(model.observation_space.dtype), deterministic=True)
        out = runner.step(actions.reshape(matches, -1))
        ended = out.terminated & running
        games[ended], running = runner.games[ended], running & ~ended
    return games


def main(settings: Settings) -> None:
    torch.set_num_threads(1)
    for observation in settings.observations:
        finals = []
        for seed in range(settings.seeds):
            started = time.process_time()
            model = train(observation, settings.kicks, seed)
            seconds = time.process_time() - started
            finals.append(play(model, observation, settings.matches))
            print(f"{observation}, seed {seed}, {seconds:.0f} CPU s:", mean(finals[-1]["lead"]))
        games = np.stack(finals, axis=1)
        result = summarise(games["kicks"], games["lead"])
        shares = {name: getattr(result, name).percent() for name in SHARES}
        print(f"{observation}, over seeds:", shares, result.goal_difference, flush=True)


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
