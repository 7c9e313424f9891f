"""The settings of SB3's three algorithms. Those that SB3 has too go by its names."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import torch
from stable_baselines3 import DQN, PPO, SAC
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import LinearSchedule
from stable_baselines3.common.vec_env import VecEnv

OURS = ("steps", "games", "hidden", "reward_scale", "task_options", "training_options")


@dataclass(frozen=True, kw_only=True)
class Settings:
    algorithm: ClassVar[Any]

    steps: int
    """Decisions to learn from, counting each agent's."""
    games: int = 256
    """Played side by side."""
    hidden: tuple[int, ...] = (64, 64)
    """The sizes of the ReLU layers, of actor and critic alike."""
    learning_rate: float = 0.003
    """At first. It falls in a straight line to zero."""
    reward_scale: float = 1.0
    task_options: dict[str, Any] = field(default_factory=dict)
    """Those that the policy will play with, such as the size of the teams."""
    training_options: dict[str, Any] = field(default_factory=dict)
    """The task's options that differ while learning, such as shaping."""
    gamma: float = 0.99
    batch_size: int = 1024

    def __post_init__(self) -> None:
        for name in ("steps", "games", "learning_rate", "reward_scale", "batch_size"):
            if not getattr(self, name) > 0:
                raise ValueError(f"{name} must be positive; got {getattr(self, name)}")

    def model(self, env: VecEnv, seed: int) -> BaseAlgorithm:
        keywords = {name: value for name, value in vars(self).items() if name not in OURS}
        keywords["learning_rate"] = LinearSchedule(self.learning_rate, 0.0, 1.0)
        network = {
            "net_arch": list(self.hidden),
            "activation_fn": torch.nn.ReLU,
            "optimizer_kwargs": {"eps": 1e-5, "fused": True},
        }
        if "log_std_init" in keywords:
            network["log_std_init"] = keywords.pop("log_std_init")
        model: BaseAlgorithm = self.algorithm(
            "MlpPolicy", env, policy_kwargs=network, seed=seed, device="cpu", **keywords
        )
        model.set_logger(Logger(None, []))  # SB3's own would leave a folder behind.
        return model


@dataclass(frozen=True, kw_only=True)
class PPOSettings(Settings):
    algorithm = PPO

    n_steps: int = 16
    n_epochs: int = 2
    gae_lambda: float = 0.8
    clip_range: float = 0.2
    ent_coef: float = 0.003
    log_std_init: float = -0.5
    """For continuous actions."""


@dataclass(frozen=True, kw_only=True)
class OffPolicySettings(Settings):
    batch_size: int = 256
    buffer_size: int = 200_000
    learning_starts: int = 5000
    train_freq: int = 1
    """In steps of all the games together."""
    gradient_steps: int = 1
    n_steps: int = 3
    """Of the returns in the targets."""


@dataclass(frozen=True, kw_only=True)
class DQNSettings(OffPolicySettings):
    algorithm = DQN

    target_update_interval: int = 10_000
    exploration_fraction: float = 0.3
    exploration_final_eps: float = 0.05


@dataclass(frozen=True, kw_only=True)
class SACSettings(OffPolicySettings):
    algorithm = SAC

    tau: float = 0.02
    ent_coef: float | str = "auto_0.02"
