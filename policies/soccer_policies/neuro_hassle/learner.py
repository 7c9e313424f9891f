"""Fits the value function: one thread plays while another fits what was played a round before."""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import torch

from soccer_envs.tasks.definition import Outcome
from soccer_policies.neuro_hassle.arrays import beside
from soccer_policies.neuro_hassle.experience import Examples, Explorer
from soccer_policies.neuro_hassle.policy import NeuroHassle
from soccer_policies.neuro_hassle.settings import Settings
from soccer_policies.optimisers import optimiser_state, restore_optimiser
from soccer_policies.seeds import TRAINING_SEED
from soccer_policies.tensor_files import Tensors, grouped, within

# A stage starts from new duels and an empty memory. So a checkpoint between two stages needs only
# the network and its optimiser, and resuming gives the very same result.
STAGE_ROUNDS = 100


@dataclass
class Progress:
    """Play with exploration, with an entry a round in each list."""

    seconds: list[float] = field(default_factory=list)
    episodes: list[int] = field(default_factory=list)
    successes: list[int] = field(default_factory=list)

    def recent_success(self, rounds: int = 20) -> float:
        return sum(self.successes[-rounds:]) / max(1, sum(self.episodes[-rounds:]))


class Learner:
    def __init__(self, settings: Settings, seed: int, device: str = "cpu") -> None:
        self.settings, self.seed, self.progress = settings, seed, Progress()
        self.rounds = math.ceil(settings.steps / (settings.games * settings.round_steps))
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.policy = NeuroHassle(settings)
            self._explorer = Explorer(settings, device)
        weights = list(self.policy.network.to(self._explorer.device).parameters())
        self._optimiser = (
            torch.optim.Adam(weights, settings.learning_rate, fused=True)
            if settings.optimiser == "adam"
            else torch.optim.Rprop(weights, settings.learning_rate, step_sizes=(1e-6, 1.0))
        )

    @property
    def rounds_done(self) -> int:
        return len(self.progress.seconds)

    def compile(self) -> None:
        """Have the kernels ready, so that training's clock leaves compilation out."""
        self._explorer.restart(TRAINING_SEED)
        self._explorer.play(1, 1.0, np.random.default_rng(0))

    def train(
        self,
        after_round: Callable[[], None] = lambda: None,
        after_stage: Callable[[], None] = lambda: None,
    ) -> None:
        """Run the remaining rounds. A `state` taken in `after_stage` can be resumed."""
        started = time.perf_counter() - max(self.progress.seconds, default=0.0)
        with ThreadPoolExecutor(1) as fitter:
            while self.rounds_done < self.rounds:
                memory: deque[Examples] = deque(maxlen=self.settings.memory)
                self._explorer.restart(TRAINING_SEED + int(self._rng(0).integers(2**62)))
                for _ in range(min(STAGE_ROUNDS, self.rounds - self.rounds_done)):
                    self._explorer.policy.network.load_state_dict(self.policy.network.state_dict())
                    fitting = fitter.submit(self._fit, list(memory))
                    memory.append(self._play(first=not memory))
                    fitting.result()
                    self._record(memory[-1], time.perf_counter() - started)
                    after_round()
                after_stage()

    def _rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.rounds_done, purpose])

    def _play(self, first: bool) -> Examples:
        start, end = self.settings.temperature
        temperature = start * (end / start) ** (self.rounds_done / self.rounds)
        # Were a stage's first round shorter than a duel, only the quick duels would end in it.
        steps = max(self.settings.round_steps, self._explorer.longest if first else 0)
        return self._explorer.play(steps, temperature, self._rng(1))

    def _fit(self, memory: list[Examples]) -> None:
        settings, rng = self.settings, self._rng(2)
        if not any(len(each.targets) for each in memory):
            return
        inputs = torch.cat([torch.as_tensor(each.inputs) for each in memory])
        targets = torch.cat([torch.as_tensor(each.targets) for each in memory])[:, None]
        if settings.optimiser == "adam":
            left = 1.0 - self.rounds_done / self.rounds
            self._optimiser.param_groups[0]["lr"] = settings.learning_rate * left
        for _ in range(settings.updates):
            batch, wanted = inputs, targets
            if settings.batch_size:
                rows = beside(inputs, rng.integers(len(targets), size=settings.batch_size))
                batch, wanted = inputs.index_select(0, rows), targets.index_select(0, rows)
            self._optimiser.zero_grad()
            torch.nn.functional.mse_loss(self.policy.network(batch), wanted).backward()
            self._optimiser.step()

    def _record(self, examples: Examples, seconds: float) -> None:
        self.progress.seconds.append(seconds)
        self.progress.episodes.append(len(examples.outcomes))
        self.progress.successes.append(int((examples.outcomes == Outcome.SUCCESS).sum()))

    def state(self) -> Tensors:
        return grouped("network", self.policy.tensors()) | optimiser_state(self._optimiser)

    def resume(self, tensors: Tensors, progress: Progress) -> None:
        self.policy.load_tensors(within(tensors, "network"))
        restore_optimiser(self._optimiser, tensors)
        self.progress = progress
