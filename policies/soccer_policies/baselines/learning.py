"""Trains one network with SB3, for all of a task's agents."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvStepReturn, VecEnvWrapper

import soccer_envs
from soccer_policies.baselines import moments
from soccer_policies.baselines.algorithms import Settings
from soccer_policies.baselines.scoring import dealt
from soccer_policies.network import NetworkPolicy
from soccer_policies.optimisers import optimiser_state, restore_optimiser
from soccer_policies.seeds import TRAINING_SEED
from soccer_policies.tensor_files import Tensors, grouped, require_shapes, within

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
        self._scale, self.running = scale, np.zeros(env.num_envs)
        self.total, self.episodes = 0.0, 0

    def reset(self) -> Any:
        self.running[:] = 0.0
        return self.venv.reset()

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, dones, infos = self.venv.step_wait()
        self.running += rewards
        self.total += float(self.running[dones].sum())
        self.episodes += int(dones.sum())
        self.running[dones] = 0.0
        return observations, rewards * self._scale, dones, infos

    def take_mean_return(self) -> float | None:
        mean = self.total / self.episodes if self.episodes else None
        self.total, self.episodes = 0.0, 0
        return mean


class _Hooks(BaseCallback):
    def __init__(self, after_step: Callable[[], None], before_rollout: Callable[[], None]) -> None:
        super().__init__()
        self._after_step, self._before_rollout = after_step, before_rollout

    def _on_rollout_start(self) -> None:
        self._before_rollout()

    def _on_step(self) -> bool:
        self._after_step()
        return True


class Learner:
    """`learn` in parts, for a script that keeps checkpoints."""

    def __init__(self, task: str, settings: Settings, seed: int) -> None:
        self.task, self.settings, self.seed = task, settings, seed
        options = dealt({**settings.task_options, **settings.training_options}, settings.games)
        env = soccer_envs.sb3_vec_env(task, settings.games, threads=1, **options)
        env.reset()
        env.step(np.zeros((env.num_envs, *(env.action_space.shape or ())), int))  # Compiles.
        self.runner, self._env = env.runner, _Rewards(env, settings.reward_scale)
        self.model: Any = settings.model(self._env, seed)
        self.curve: list[Point] = []

    @property
    def finished(self) -> bool:
        return bool(self.model.num_timesteps >= self.settings.steps)

    @property
    def under_way(self) -> bool:
        """Whether training would go on with running episodes."""
        return self.model._last_obs is not None and not self.finished

    def policy(self) -> NetworkPolicy:
        return NetworkPolicy.from_sb3(self.model, self.task, self.settings.task_options)

    def train(
        self,
        probe: Probe | None = None,
        points: int = POINTS,
        after_point: Callable[[Point], None] = lambda point: None,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        """Learn for the steps that are left, and add to `curve` at even intervals.

        After each point, `checkpoint` is called as soon as a `state` can be resumed exactly.
        """
        model, total = self.model, self.settings.steps
        if self.finished:
            return
        if not self.under_way:
            dice = np.random.default_rng([self.seed, model.num_timesteps])
            self._env.seed(TRAINING_SEED + int(dice.integers(2**60)))
        started, saved = time.process_time(), len(self.curve)

        def measure() -> None:
            nonlocal started
            seconds = time.process_time() - started + (self.curve[-1].seconds if self.curve else 0)
            score = probe(self.policy()) if probe else None
            self.add_point(Point(model.num_timesteps, seconds, self._env.take_mean_return(), score))
            after_point(self.curve[-1])
            started = time.process_time()

        def after_step() -> None:
            if total * (len(self.curve) + 1) / points <= model.num_timesteps < total:
                measure()

        def before_rollout() -> None:
            nonlocal started, saved
            if saved < len(self.curve):
                spent, saved = time.process_time() - started, len(self.curve)
                checkpoint()
                started = time.process_time() - spent

        hooks = _Hooks(after_step, before_rollout)
        model.learn(total - model.num_timesteps, hooks, reset_num_timesteps=False)
        measure()
        checkpoint()

    def add_point(self, point: Point) -> None:
        self.curve.append(point)

    def networks(self) -> Tensors:
        """The weights, and the state of their optimisers."""
        weights = {name: it.numpy(force=True).copy() for name, it in self._weights().items()}
        tensors = grouped("weights", weights)
        for number, optimiser in enumerate(self._optimisers()):
            tensors |= grouped(str(number), optimiser_state(optimiser))
        return tensors

    def adopt(self, networks: Tensors, curve: Sequence[Point]) -> None:
        """Before training, take up where another learner was, but with new episodes."""
        weights, kept = self._weights(), within(networks, "weights")
        require_shapes(kept, {name: tuple(each.shape) for name, each in weights.items()})
        for name, each in weights.items():
            each.data.copy_(torch.tensor(kept[name]))
        for number, optimiser in enumerate(self._optimisers()):
            restore_optimiser(optimiser, within(networks, str(number)))
        self.curve, self.model.num_timesteps = list(curve), curve[-1].steps

    def state(self) -> tuple[Tensors, dict[str, Any]]:
        """Once training has finished, the games and the replay buffer are left out."""
        tensors, env = self.networks(), self._env
        progress: dict[str, Any] = {"curve": [*map(asdict, self.curve)]}
        if self.under_way:
            arrays, values = moments.capture(self.model, self.runner)
            tensors |= grouped("moment", {**arrays, "returns": env.running.copy()})
            progress["moment"] = {**values, "returns": (env.total, env.episodes)}
        return tensors, progress

    def resume(self, tensors: Tensors, progress: Mapping[str, Any]) -> None:
        """Return to a `state`. If this release cannot read its games, new episodes begin."""
        self.adopt(tensors, [Point(**point) for point in progress["curve"]])
        values, arrays, env = progress.get("moment"), within(tensors, "moment"), self._env
        if values and values["layout"] == moments.layout_of(self.runner):
            moments.return_to(self.model, self.runner, arrays, values)
            env.running[:], (env.total, env.episodes) = arrays["returns"], values["returns"]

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
