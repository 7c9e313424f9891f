"""Scores any player of a task by one metric, on the same starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.tasks.definition import Outcome
from soccer_policies.evaluation import Actor, Measure, play_rounds, runner_for

SEED_SPACING = 10**6  # Game i of a batch gets the seed plus i.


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
        options = dealt({**self.options, **options}, self.games)
        runner = runner_for(task, actor, self.games, threads=1, **options)
        return float(play_rounds(runner, actor, seed, self.rounds, self.measure).scores.mean())
