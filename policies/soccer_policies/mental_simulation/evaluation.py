"""Matches against the scripted team."""

import time
from typing import Any

import numpy as np

from soccer_envs import Runner
from soccer_envs.sim.records import fields_of
from soccer_envs.skills.team import Team
from soccer_policies.experiments import contests
from soccer_policies.experiments.contests import Contest
from soccer_policies.experiments.statistics import Estimate, mean
from soccer_policies.mental_simulation.policy import MentalSimulation
from soccer_policies.mental_simulation.records import Effort
from soccer_policies.seeds import EVALUATION_SEED

COLUMNS = ("Rollouts a decision", *contests.COLUMNS, "CPU s a match")


def new_runner(policy: MentalSimulation, games: int, **options: Any) -> Runner:
    """Both sides have the part and options say who uses it, so that one kernel serves all."""
    team = policy.joined(Team())
    return Runner("match", games, agents=(), left_team=team, right_team=team, **options)


def contest(
    policy: MentalSimulation,
    matches: int,
    seed: int = EVALUATION_SEED,
    method: str = "recognition",
    **options: Any,
) -> dict[str, Any]:
    """Goals for and against in each match, the thinking of all, and the CPU seconds of one.

    The thinking side plays on the left in even matches and on the right in odd ones.
    """
    on_left = np.arange(matches) % 2 == 0
    sides = {
        "mental_left": np.where(on_left, method, "scripted"),
        "mental_right": np.where(on_left, "scripted", method),
    }
    runner = new_runner(policy, matches, **sides, **options, duration=1)
    runner.play()  # Compiles.
    runner.set_options(duration=2**31 - 1)
    started = time.process_time()
    runner.play(seed=seed)
    seconds = (time.process_time() - started) / matches
    efforts = runner.games["mental_efforts"]
    thinking = {name: int(efforts[name].sum()) for name in fields_of(Effort)}
    return {**contests.contest_of(runner.games, on_left), "seconds": seconds, **thinking}


def lead_of(result: Contest) -> Estimate:
    return mean(contests.leads_of(result))


def rollouts_of(result: Contest) -> float:
    """The mean for a decision."""
    return float(result["rollouts"] / max(1, result["decisions"]))


def cells_of(result: Contest) -> tuple[str, ...]:
    """A table's row, under COLUMNS."""
    return f"{rollouts_of(result):.1f}", *contests.cells_of(result), f"{result['seconds']:.2f}"
