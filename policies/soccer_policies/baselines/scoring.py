"""Scores any player of a task by one metric, on the same starts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Autoreset, Runner, Step
from soccer_envs.tasks.definition import Continuous, Outcome
from soccer_policies.network import NetworkPolicy

EVALUATION_SEED = 10**9
SEED_SPACING = 10**6  # Game i of a batch gets the seed plus i.

Actor = Callable[[Runner, Step], Any]
Measure = Callable[[NDArray[Any], NDArray[np.float64]], NDArray[Any]]
"""A number for each finished episode, from its last record and its seats' returns."""


class InTurn(tuple[Any, ...]):
    """An option's values, to be dealt to the games one after another."""


def dealt(options: Mapping[str, Any], games: int) -> dict[str, Any]:
    return {
        name: np.resize(value, games) if isinstance(value, InTurn) else value
        for name, value in options.items()
    }


def success(games: NDArray[Any], returns: NDArray[np.float64]) -> NDArray[Any]:
    return np.where(games["outcome"] == Outcome.SUCCESS, 100.0, 0.0)


def goal_difference(games: NDArray[Any], returns: NDArray[np.float64]) -> NDArray[Any]:
    return np.array(games["lead"])


def hold_time(games: NDArray[Any], returns: NDArray[np.float64]) -> NDArray[Any]:
    return np.array(games["cycle"] / 10)


def team_return(games: NDArray[Any], returns: NDArray[np.float64]) -> NDArray[Any]:
    return 100 * returns[:, 0]


def acting(policy: Any) -> Actor:
    if isinstance(policy, NetworkPolicy):  # It would otherwise work out the masks anew.
        return lambda runner, step: policy.act(
            runner, step.observations, step.masks if runner.mask_size else None
        )
    return lambda runner, step: policy.act(runner, step.observations)


def at_random(seed: int) -> Actor:
    """Uniform over the actions that the masks allow, or over the box."""
    dice = np.random.default_rng(seed)

    def act(runner: Runner, step: Step) -> Any:
        if isinstance(runner.action_space, Continuous):
            return dice.uniform(-1, 1, (*step.rewards.shape, runner.action_space.size))
        allowed = runner.allowed(step.masks)
        return (allowed + dice.random(allowed.shape)).argmax(axis=-1)

    return act


@dataclass(frozen=True)
class Exam:
    """How all players of a task are scored. Higher is better."""

    metric: str
    measure: Measure
    games: int
    rounds: int = 1
    """Episodes of each game. Its n-th start depends only on its seed."""
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def episodes(self) -> int:
        return self.games * self.rounds

    def score(self, task: str, actor: Actor | None, seed: int, **options: Any) -> float:
        """The mean over the episodes. Without an actor, scripts play every seat."""
        options = dealt({**self.options, **options}, self.games) | ({} if actor else {"agents": ()})
        runner = Runner(task, self.games, autoreset=Autoreset.NEXT_STEP, threads=1, **options)
        step, played, total = runner.reset(seed), np.zeros(self.games, int), 0.0
        returns, nobody = np.zeros(runner.games["rewards"].shape), np.zeros((self.games, 0), int)
        while played.min() < self.rounds:
            step = runner.step(actor(runner, step) if actor else nobody)
            returns += runner.games["rewards"]
            ended = np.flatnonzero((step.outcomes != Outcome.RUNNING) & (played < self.rounds))
            if len(ended):
                total += float(self.measure(runner.games[ended], returns[ended]).sum())
                returns[ended] = 0.0
                played[ended] += 1
        return total / self.episodes
