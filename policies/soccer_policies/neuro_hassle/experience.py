"""Plays duels with exploration, and turns the finished ones into examples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.sim.commands import Kind
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.actions import moves
from soccer_policies.neuro_hassle.arrays import Array, beside, library_of
from soccer_policies.neuro_hassle.exploration import boltzmann
from soccer_policies.neuro_hassle.policy import NeuroHassle
from soccer_policies.neuro_hassle.settings import Settings
from soccer_policies.neuro_hassle.targets import lambda_returns


class Examples(NamedTuple):
    inputs: Array
    targets: Array
    outcomes: Array  # Of all episodes that ended, the erroneous ones too.


class Explorer:
    """Holds each game's running episode until it is known not to be erroneous."""

    def __init__(self, settings: Settings, device: str = "cpu") -> None:
        self.settings, self.policy = settings, NeuroHassle(settings)
        self.runner = Runner(
            "hassle",
            settings.games,
            autoreset=Autoreset.SAME_STEP,
            threads=1,
            device=device,
            **settings.training_options,
        )
        self.longest = int(self.runner.games["time_limit"][0])
        zeros = self.runner.driver.zeros
        self._inputs = zeros((settings.games, self.longest, self.policy.input_size), np.float32)
        self._best = zeros((settings.games, self.longest), np.float32)
        self._lengths = zeros(settings.games, np.int64)
        self.device = self._best.device
        actions = moves(settings.actions)
        self._sprint = actions.index((Kind.DASH, 100, 0.0))
        self._turns = np.flatnonzero([kind == Kind.TURN for kind, _, _ in actions])

    def restart(self, seed: int) -> None:
        self._now = self.runner.reset(seed).observations[:, 0]
        self._lengths[:] = 0

    def play(self, steps: int, temperature: float, rng: np.random.Generator) -> Examples:
        """The examples of the episodes that end within the next `steps` steps."""
        settings, xp = self.settings, library_of(self._now)
        games = xp.arange(settings.games, device=self.device)
        finished = []
        for _ in range(steps):
            actions = beside(games, self._candidates(rng))
            inputs, values, stamina = self.policy.appraise(self.runner, self._now, actions)
            chosen = boltzmann(values, stamina, settings.energy_weight, temperature, rng)
            self._inputs[games, self._lengths] = inputs[games, chosen]
            self._best[games, self._lengths] = xp.amax(values, axis=1)
            self._lengths += 1
            step = self.runner.step(actions[games, chosen, None])
            self._now = step.observations[:, 0]
            ended = xp.where(step.outcomes != Outcome.RUNNING)[0]
            episode = (self._inputs, self._best, self._lengths, step.rewards[:, 0], step.outcomes)
            finished.append([each[ended] for each in episode])
            self._lengths[ended] = 0

        inputs, best, lengths, rewards, outcomes = map(xp.concatenate, zip(*finished, strict=True))
        targets = lambda_returns(best, lengths, rewards, settings.discount, settings.trace)
        lengths[outcomes == Outcome.ERRONEOUS] = 0
        kept = xp.arange(self.longest, device=self.device) < lengths[:, None]
        return Examples(inputs[kept], targets[kept], outcomes)

    def _candidates(self, rng: np.random.Generator) -> NDArray[np.int64]:
        """The full dash, another, and a spread of turns: each teaches about its neighbours too."""
        games, tried, turns = self.settings.games, self.settings.turns_tried, self._turns
        if tried is None:
            return np.tile(np.arange(self.settings.actions), (games, 1))
        spread = (np.arange(tried) + rng.random((games, 1))) * (len(turns) / tried)
        dashes = np.full(games, self._sprint), rng.integers(self._sprint, size=games)
        return np.column_stack([*dashes, turns[spread.astype(int)]])
