"""Scores for frozen tables, on seeds that training never uses."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_policies.automata.training import EVALUATION_SEED, Tables, new_games, play_episodes
from soccer_policies.experiments.statistics import Estimate, mean

MATCH_CYCLES = 6000
SHARES = ("kept", "forward_and_kept", "to_team_mate")


@dataclass(frozen=True)
class Result:
    """Shares of the left side's kicks in matches, and its goal difference in 6,000 cycles."""

    kept: Estimate
    forward_and_kept: Estimate
    to_team_mate: Estimate
    goal_difference: Estimate
    by_run: list[float]
    """Each run's goal difference."""


def summarise(kicks: NDArray[Any], leads: NDArray[Any], duration: int = MATCH_CYCLES) -> Result:
    """From arrays by match and run. Runs are the samples, so intervals cover learning's luck."""
    judged = np.maximum(kicks["judged"].sum(axis=0), 1)
    kept, forward, passed = (mean(kicks[name].sum(axis=0) / judged) for name in SHARES)
    by_run = leads.mean(axis=0) * MATCH_CYCLES / duration
    return Result(kept, forward, passed, mean(by_run), by_run.tolist())


def evaluate(
    tables: Tables, runs: int, matches: int = 1, duration: int = MATCH_CYCLES, **options: Any
) -> Result:
    """Each run's team plays `matches` against the scripted team."""
    runner = new_games(runs, tables, whole_match=True, duration=duration, **options)
    kicks, leads, _ = play_episodes(runner, matches, EVALUATION_SEED)
    return summarise(kicks, leads, duration)
