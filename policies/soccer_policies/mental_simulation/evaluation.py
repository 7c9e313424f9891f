"""Matches against the scripted team."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from soccer_envs import Runner
from soccer_envs.sim.records import fields_of
from soccer_envs.skills.team import Team
from soccer_policies.experiments.statistics import Estimate, mean, share
from soccer_policies.mental_simulation.policy import MentalSimulation
from soccer_policies.mental_simulation.records import Effort

FIRST_SEED = 10**9
COLUMNS = (
    "Rollouts a decision", "Won-drawn-lost", "Decided won, %", "Goals", "Difference",
    "CPU s a match",
)  # fmt: skip

Contest = Mapping[str, Any]


def new_runner(policy: MentalSimulation, games: int, **options: Any) -> Runner:
    """Both sides have the part and options say who uses it, so that one kernel serves all."""
    team = policy.joined(Team())
    return Runner("match", games, agents=(), left_team=team, right_team=team, **options)


def contest(
    policy: MentalSimulation,
    matches: int,
    seed: int = FIRST_SEED,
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
    left, right = (runner.games["world"][name] for name in ("left_score", "right_score"))
    efforts = runner.games["mental_efforts"]
    return {
        "scored": np.where(on_left, left, right).tolist(),
        "conceded": np.where(on_left, right, left).tolist(),
        "seconds": seconds,
        **{name: int(efforts[name].sum()) for name in fields_of(Effort)},
    }


def lead_of(result: Contest) -> Estimate:
    return mean(np.subtract(result["scored"], result["conceded"]))


def wins_of(result: Contest) -> Estimate:
    """The share of decided matches that were won. With none decided, nothing is known."""
    leads = np.subtract(result["scored"], result["conceded"])
    return share(leads[leads != 0] > 0) if leads.any() else Estimate(0.5, 0.0, 1.0)


def rollouts_of(result: Contest) -> float:
    """The mean for a decision."""
    return float(result["rollouts"] / max(1, result["decisions"]))


def cells_of(result: Contest) -> tuple[str, ...]:
    """A table's row, under COLUMNS."""
    signs, lead = np.sign(np.subtract(result["scored"], result["conceded"])), lead_of(result)
    return (
        f"{rollouts_of(result):.1f}",
        "-".join(str(np.count_nonzero(signs == sign)) for sign in (1, 0, -1)),
        wins_of(result).percent(),
        f"{np.mean(result['scored']):.2f} : {np.mean(result['conceded']):.2f}",
        f"{lead.value:+.2f} ± {lead.high - lead.value:.2f}",
        f"{result['seconds']:.2f}",
    )
