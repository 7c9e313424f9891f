"""Mental simulation: its pieces one by one, limited vision, and the slowest decision."""

import time
from pathlib import Path
from typing import Any, Literal

import numpy as np
import tyro

import soccer_policies
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.tables import markdown
from soccer_policies.mental_simulation.evaluation import (
    COLUMNS,
    cells_of,
    contest,
    new_runner,
)
from soccer_policies.mental_simulation.records import LONGEST_ROLLOUT, MOST_ROLLOUTS
from soccer_policies.seeds import EVALUATION_SEED

RESULTS = Path(__file__).parents[1] / "results" / "mental_simulation"
VARIANTS: dict[str, dict[str, Any]] = {
    "no-amendments": {"matches": 40, "vision": "full", "mental_amends": False},
    "no-second-thoughts": {"matches": 40, "vision": "full", "mental_tolerance": 1000.0},
    "limited-vision": {"matches": 30, "vision": "limited"},
}
LARGEST = {
    "mental_left": "plain",
    "mental_rollouts": MOST_ROLLOUTS,
    "mental_shortest": LONGEST_ROLLOUT,
    "mental_longest": LONGEST_ROLLOUT,
    "mental_radius": 200.0,
    "duration": 600,
}


def play(policy: str, **options: Any) -> dict[str, Any]:
    return contest(soccer_policies.load(policy), threads=1, **options)


def time_decisions(policy: str, matches: int, **options: Any) -> list[float]:
    """The CPU milliseconds of each whole cycle in which a player thought."""
    runner = new_runner(soccer_policies.load(policy), 1, mental_right="scripted", **options)
    numbers, nothing, times = runner.games["mental_thought"]["number"], np.zeros((1, 0), int), []
    runner.reset(seed=0)
    runner.step(nothing)  # Compiles.
    for match in range(matches):
        runner.reset(seed=EVALUATION_SEED + match)
        while not runner.games["outcome"][0]:
            number, started = numbers[0], time.thread_time()
            runner.step(nothing)
            if numbers[0] > number:
                times.append(1000.0 * (time.thread_time() - started))
    return times


def variants(policy: str, folder: Path, address: str | None) -> str:
    jobs = {name: {"policy": policy, **options} for name, options in VARIANTS.items()}
    rows = []
    for name, it in run_jobs(play, jobs, folder, address).items():
        shares = (f"{100 * it[key] / it['decisions']:.0f}" for key in ("accepted", "amended"))
        surprises = f"{it['surprises'] / jobs[name]['matches']:.1f}"
        rows.append((name.replace("-", " ").capitalize(), *cells_of(it), *shares, surprises))
    played = ("First recalled course played, %", "Amendment played, %")
    return markdown(("Variant", *COLUMNS, *played, "Broken expectations a match"), rows)


def decision_times(policy: str, matches: int, vision: str) -> str:
    rows = []
    for name, count, options in (("Default", matches, {}), ("The largest allowed", 1, LARGEST)):
        times = time_decisions(policy, count, vision=vision, **options)
        quantiles = np.percentile(times, (50, 99, 100))
        rows.append((name, f"{len(times):,}", *(f"{ms:.1f}" for ms in quantiles)))
    return markdown(("Options", "Decisions", "Median", "99th percentile", "Slowest"), rows)


def main(
    policy: str = "mental_simulation",
    folder: Path = RESULTS,
    timed: int = 0,
    vision: Literal["full", "limited"] = "full",
    address: str | None = None,
) -> None:
    """Print a row a variant, against the scripted team.

    Args:
        policy: A shipped name, or a training run's folder. The latter needs a --folder of its own.
        folder: Keeps finished rows. Name an empty one to play anew.
        timed: Also time every decision of this many matches, in CPU milliseconds.
        vision: In the timed matches.
        address: A Ray cluster to play on.
    """
    print(variants(policy, folder, address))
    if timed:
        print(f"\n{decision_times(policy, timed, vision)}")


if __name__ == "__main__":
    tyro.cli(main)
