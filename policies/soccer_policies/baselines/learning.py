"""Trains one network with SB3, for all of a task's agents."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvStepReturn, VecEnvWrapper

import soccer_envs
from soccer_policies.baselines.algorithms import Settings
from soccer_policies.baselines.scoring import dealt
from soccer_policies.network import NetworkPolicy
from soccer_policies.storage import Tensors

FIRST_SEED = 2**40  # Training's starts lie above any that evaluation uses.
POINTS = 8

Probe = Callable[[Any], float]
"""From a policy to its score."""


@dataclass(frozen=True)
class Point:
    """Of a learning curve."""

    steps: int
    seconds: float
    """CPU time of learning alone, without compiling or probing."""
    training_return: float | None = None
    """The mean over the episodes that ended since the last point, if any did."""
    score: float | None = None
    """What the probe made of the network."""


class _Rewards(VecEnvWrapper):
    """Scales rewards and collects returns. VecMonitor would do the latter row by row."""

    def __init__(self, env: VecEnv, scale: float) -> None:
        super().__init__(env)
        self._scale, self._running = scale, np.zeros(env.num_envs)
        self._total, self._episodes = 0.0, 0

    def reset(self) -> Any:
        self._running[:] = 0.0
        return self.venv.reset()

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, dones, infos = self.venv.step_wait()
        self._running += rewards
        self._total += float(self._running[dones].sum())
        self._episodes += int(dones.sum())
        self._running[dones] = 0.0
        return observations, rewards * self._scale, dones, infos

    def take_mean_return(self) -> float | None:
        mean = self._total / self._episodes if self._episodes else None
        self._total, self._episodes = 0.0, 0
        return mean


class Learner:
    """`learn` in parts, for a script that keeps checkpoints."""

    def __init__(self, task: str, settings: Settings, seed: int) -> None:
        self.task, self.settings, self.seed = task, settings, seed
        options = dealt({**settings.task_options, **settings.training_options}, settings.games)
        env = soccer_envs.sb3_vec_env(task, settings.games, threads=1, **options)
        self._env = _Rewards(env, settings.reward_scale)
        self.model: Any = settings.model(self._env, seed)
        self.curve: list[Point] = []

    def policy(self) -> NetworkPolicy:
        return NetworkPolicy.from_sb3(self.model, self.task, self.settings.task_options)

    def train(
        self,
        probe: Probe | None = None,
        points: int = POINTS,
        after_point: Callable[[Point], None] = lambda point: None,
    ) -> None:
        """Learn for the steps that are left, and add to `curve` at even intervals."""
        model, total = self.model, self.settings.steps
        if model.num_timesteps >= total:
            return
        self._env.reset()
        self._env.step(np.zeros((model.n_envs, *model.action_space.shape), int))  # Compiles.
        dice = np.random.default_rng([self.seed, model.num_timesteps])
        self._env.seed(FIRST_SEED + int(dice.integers(2**60)))
        started = time.process_time()

        def add_point() -> None:
            nonlocal started
            seconds = time.process_time() - started + (self.curve[-1].seconds if self.curve else 0)
            score = probe(self.policy()) if probe else None
            point = Point(model.num_timesteps, seconds, self._env.take_mean_return(), score)
            self.curve.append(point)
            after_point(point)
            started = time.process_time()

        def after_step(*_: Any) -> bool:
            if total * (len(self.curve) + 1) / points <= model.num_timesteps < total:
                add_point()
            return True

        model.learn(total - model.num_timesteps, after_step, reset_num_timesteps=False)
        add_point()

    def state(self) -> Tensors:
        """The networks and their optimisers. Replay buffers and episodes under way are left out."""
        tensors = {f"weights/{name}": each for name, each in self._weights().items()}
        for number, optimiser in enumerate(self._optimisers()):
            for index, slots in optimiser.state_dict()["state"].items():
                tensors |= {f"{number}/{index}/{name}": each for name, each in slots.items()}
        return {name: each.detach().numpy().copy() for name, each in tensors.items()}

    def resume(self, tensors: Tensors, curve: Sequence[Point]) -> None:
        for name, weights in self._weights().items():
            weights.data.copy_(torch.tensor(tensors[f"weights/{name}"]))
        for number, optimiser in enumerate(self._optimisers()):
            state: dict[int, dict[str, torch.Tensor]] = {}
            for key, values in tensors.items():
                if key.startswith(f"{number}/"):
                    _, index, name = key.split("/")
                    state.setdefault(int(index), {})[name] = torch.tensor(values)
            optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
        self.curve, self.model.num_timesteps = list(curve), curve[-1].steps

    def _weights(self) -> dict[str, torch.Tensor]:
        weights = dict(self.model.policy.named_parameters())
        if (temperature := getattr(self.model, "log_ent_coef", None)) is not None:
            weights["log_ent_coef"] = temperature
        return weights

    def _optimisers(self) -> list[torch.optim.Optimizer]:
        owners = (self.model, *self.model.policy.modules())
        found = (value for owner in owners for value in vars(owner).values())
        return [each for each in found if isinstance(each, torch.optim.Optimizer)]


def learn(
    task: str, settings: Settings, seed: int = 0, probe: Probe | None = None
) -> tuple[NetworkPolicy, list[Point]]:
    """The trained network and its learning curve, on which `probe` gives the scores."""
    learner = Learner(task, settings, seed)
    learner.train(probe)
    return learner.policy(), learner.curve
