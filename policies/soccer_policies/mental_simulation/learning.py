"""Learns experience from play: what situations are worth, and what comes of courses of action."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import torch
from torch import nn

from soccer_envs.sim.records import Between
from soccer_envs.skills.network import pack
from soccer_policies.mental_simulation.experience import GOALS_PER_OUTPUT, INPUTS, layer_sizes
from soccer_policies.mental_simulation.policy import MentalSimulation
from soccer_policies.mental_simulation.practice import GLANCE, Situations, Trials, practise
from soccer_policies.mental_simulation.records import DISCOUNT
from soccer_policies.seeds import TRAINING_SEED
from soccer_policies.storage import Tensors

BATCH = 1024
RATE = 0.004
# The lambda of each pass of TD(lambda), by glance.
FIRST_TRACES = (0.99, 0.9, 0.85, 0.8, 0.8, 0.7, 0.7)
LATER_TRACES = (0.85, 0.85, 0.8, 0.8, 0.7, 0.7)
RECALL_PASSES = 10
AT_RANDOM = {"mental_left": "plain", "mental_rollouts": 24}
PRACTISING = {"mental_rollouts": 16}
FIRST_MATCHES = 25  # In which courses are tried at random.


@dataclass(frozen=True)
class Settings:
    watched: Annotated[int, Between(1, 5000)] = 400
    """Scripted matches, from which the first round learns what situations are worth."""
    rounds: Annotated[int, Between(0, 1000)] = 4
    """Later rounds, which learn from the team's own play."""
    practised: Annotated[int, Between(1, 2000)] = 75
    """Matches in each of them."""


class Learner:
    """A round depends only on the seed, its number and the weights that it starts from."""

    def __init__(self, settings: Settings, seed: int, threads: int = 1) -> None:
        self.settings, self.seed, self.threads = settings, seed, threads
        torch.manual_seed(seed)
        self.networks = nn.ModuleDict({name: _perceptron(name) for name in INPUTS})

    def state(self) -> Tensors:
        return {name: it.numpy().copy() for name, it in self.networks.state_dict().items()}

    def restore(self, state: Tensors) -> None:
        self.networks.load_state_dict({name: torch.tensor(it) for name, it in state.items()})

    def policy(self) -> MentalSimulation:
        state = self.state()
        layers = {
            name: [pack(state[f"{name}.{n}.weight"], state[f"{name}.{n}.bias"]) for n in (0, 2, 4)]
            for name in INPUTS
        }
        return MentalSimulation({name: np.concatenate(it) for name, it in layers.items()})

    def learn(self, number: int) -> None:
        """Round 0 starts from nothing. Later ones refine both networks, at a lower rate."""
        seed = TRAINING_SEED + (self.seed * 2**10 + number) * 2**13
        torch.manual_seed(seed)
        appraisal, recall = self.networks["appraisal"], self.networks["recall"]
        if number == 0:
            watched = self.settings.watched
            seen, _ = self._practise(watched, seed, mental_left="scripted")
            fit_appraisal(appraisal, seen, FIRST_TRACES, RATE)
            _, trials = self._practise(min(FIRST_MATCHES, watched), seed + watched, **AT_RANDOM)
            fit_recall(recall, trials, RATE)
        else:
            seen, trials = self._practise(self.settings.practised, seed, **PRACTISING)
            fit_appraisal(appraisal, seen, LATER_TRACES, 0.15 * RATE)
            fit_recall(recall, trials, 0.7 * RATE)

    def _practise(self, matches: int, seed: int, **options: Any) -> tuple[Situations, Trials]:
        return practise(self.policy(), matches, seed, threads=self.threads, **options)


def _perceptron(name: str) -> nn.Module:
    first, second, last = (nn.Linear(*sizes) for sizes in layer_sizes(name))
    return nn.Sequential(first, nn.ReLU(), second, nn.ReLU(), last)


def lambda_returns(values: np.ndarray, goals: np.ndarray, trace: float) -> np.ndarray:
    """Targets for all glances but the last. A goal ends the return."""
    returns = values.copy()
    for glance in range(len(values) - 2, -1, -1):
        later = trace * returns[glance + 1] + (1.0 - trace) * values[glance + 1]
        returns[glance] = np.where(goals[glance] != 0, goals[glance], DISCOUNT**GLANCE * later)
    return returns[:-1]


def fit_appraisal(
    network: nn.Module, seen: Situations, traces: tuple[float, ...], rate: float
) -> None:
    cues = torch.from_numpy(seen.cues)
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    for done, trace in enumerate(traces):
        with torch.no_grad():
            outputs = torch.cat([network(part)[..., 0] for part in cues.split(8)]).numpy()
        returns = lambda_returns(GOALS_PER_OUTPUT * outputs * seen.attackers, seen.goals, trace)
        targets = torch.from_numpy(returns * seen.attackers[:-1] / GOALS_PER_OUTPUT).flatten()
        now = rate * (1.0 - done / len(traces)) ** 1.5
        _one_pass(network, optimiser, now, cues[:-1].flatten(0, 1), targets, _squared_error)


def fit_recall(network: nn.Module, trials: Trials, rate: float) -> None:
    cues, targets = torch.from_numpy(trials.cues), torch.from_numpy(trials.gains) / GOALS_PER_OUTPUT
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    for done in range(RECALL_PASSES):
        now = rate * (1.0 - done / RECALL_PASSES) ** 1.5
        _one_pass(network, optimiser, now, cues, targets, _surprise)


def _squared_error(outputs: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    return (outputs[:, 0] - targets).square().mean()


def _surprise(outputs: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """A normal's negative log-likelihood, times its spread so as not to neglect risky courses."""
    log_spread = outputs[:, 1].clamp(min=-4.0)
    spread = log_spread.exp()
    return (spread.detach() * (log_spread + 0.5 * ((outputs[:, 0] - targets) / spread) ** 2)).mean()


def _one_pass(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    rate: float,
    inputs: torch.Tensor,
    targets: torch.Tensor,
    loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
) -> None:
    optimiser.param_groups[0]["lr"] = rate
    for batch in torch.randperm(len(inputs)).split(BATCH):
        optimiser.zero_grad()
        loss(network(inputs.index_select(0, batch)), targets[batch]).backward()
        optimiser.step()
