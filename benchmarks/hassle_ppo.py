"""Races neuroHassle against tuned SB3 PPO: the same features, starts, attackers and cores.

Both are scored greedily, against the unseen attackers.
"""

import time
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
import tyro
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback

import soccer_envs
from soccer_envs.tasks.definition import Outcome
from soccer_policies.experiments.statistics import mean
from soccer_policies.neuro_hassle.evaluation import Act, play_duels
from soccer_policies.neuro_hassle.learner import Learner
from soccer_policies.neuro_hassle.settings import BEST


@dataclass(frozen=True)
class PPOSettings:
    envs: int = 2048
    n_steps: int = 8
    batch_size: int = 4096
    n_epochs: int = 2
    learning_rate: float = 0.015
    gamma: float = 0.99
    gae_lambda: float = 0.8
    ent_coef: float = 0.003
    clip_range: float = 0.35
    width: int = 64
    threads: int = 2


class Clock(BaseCallback):
    """Anneals the learning rate over wall time, and stops when that is up."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.seconds, self.started = seconds, time.perf_counter()

    def left(self) -> float:
        return max(0.0, 1.0 - (time.perf_counter() - self.started) / self.seconds)

    def _on_step(self) -> bool:
        return self.left() > 0.0


def train_ppo(settings: PPOSettings, seconds: float, seed: int) -> tuple[Act, int]:
    torch.set_num_threads(settings.threads)
    env = soccer_envs.sb3_vec_env("hassle", settings.envs, threads=1, **BEST.training_options)
    env.reset()
    env.step(np.zeros(settings.envs, int))  # Compiled before the clock starts.
    clock = Clock(seconds)
    own = ("envs", "width", "threads", "learning_rate")
    model = PPO(
        "MlpPolicy",
        env,
        learning_rate=lambda _: settings.learning_rate * clock.left(),
        policy_kwargs={"net_arch": [settings.width] * 2, "activation_fn": torch.nn.ReLU},
        seed=seed * settings.envs,
        **{name: value for name, value in vars(settings).items() if name not in own},
    )
    clock.started = time.perf_counter()
    model.learn(10**12, clock)

    def act(runner: Any, observations: Any) -> Any:
        return model.predict(observations[:, 0], deterministic=True)[0][:, None]

    return act, model.num_timesteps


def train_neuro_hassle(steps: int, seed: int) -> tuple[Act, float]:
    torch.set_num_threads(1)
    learner = Learner(replace(BEST, steps=steps), seed)
    learner.compile()
    learner.train()
    return learner.policy.act, learner.progress.seconds[-1]


def main(
    ppo: PPOSettings = PPOSettings(),
    seconds: float = 60.0,
    budgets: tuple[int, ...] = (500_000, 1_000_000, 2_000_000),
    seeds: int = 3,
    episodes: int = 4000,
) -> None:
    """Print PPO's final success, and neuroHassle's after shorter runs.

    Args:
        ppo: The best settings that we found.
        seconds: PPO's training time.
        budgets: Steps of the neuroHassle runs. Like PPO's, each is annealed to its own end.
        seeds: Training seeds a row.
        episodes: Evaluation duels a run.
    """

    def success(act: Act) -> float:
        return float(np.mean(play_duels(act, episodes, attackers="unseen") == Outcome.SUCCESS))

    def row(name: str, steps: float, seconds: float, scores: list[float]) -> None:
        each = ", ".join(f"{100 * score:.1f}" for score in scores)
        print(
            f"| {name} | {steps / 1e6:.1f} M | {seconds:.1f} | {mean(scores).percent()} | {each} |"
        )

    print("| Learner | Steps | Seconds | Success % | By seed |\n| --- | --- | --- | --- | --- |")
    acts, steps = zip(*(train_ppo(ppo, seconds, seed) for seed in range(seeds)), strict=True)
    row("SB3 PPO", np.mean(steps), seconds, [*map(success, acts)])
    for budget in budgets:
        acts, times = zip(*(train_neuro_hassle(budget, seed) for seed in range(seeds)), strict=True)
        row("neuroHassle", budget, np.mean(times), [*map(success, acts)])


if __name__ == "__main__":
    tyro.cli(main)
