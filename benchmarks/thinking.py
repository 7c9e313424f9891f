"""Mental simulation: training seeds, its pieces one by one, and the slowest decision."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import tyro

import soccer_policies
from football import header, row
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.mental_simulation.evaluation import (
    COLUMNS,
    FIRST_SEED,
    cells_of,
    contest,
    new_runner,
)
from soccer_policies.mental_simulation.records import LONGEST_ROLLOUT, MOST_ROLLOUTS

VARIANTS: dict[str, dict[str, Any]] = {
    "default": {},
    "no amendments": {"mental_amends": False},
    "no second thoughts": {"mental_tolerance": 1000.0},
}
LARGEST = {
    "mental_left": "plain",
    "mental_rollouts": MOST_ROLLOUTS,
    "mental_shortest": LONGEST_ROLLOUT,
    "mental_longest": LONGEST_ROLLOUT,
    "mental_radius": 200.0,
    "duration": 600,
}


@dataclass(frozen=True)
class Settings:
    policies: tuple[str, ...] = ("mental_simulation",)
    """Shipped names, or training runs' folders. The first is the one that is timed."""
    variants: tuple[str, ...] = tuple(VARIANTS)
    matches: int = 200
    vision: Literal["full", "limited"] = "full"
    timed: int = 10
    """Matches in which every decision is timed."""
    out: Path | None = None
    """A folder that keeps finished rows, for a rerun."""
    address: str | None = None
    """Of a Ray cluster."""


def play(policy: str, **options: Any) -> dict[str, Any]:
    return contest(soccer_policies.load(policy), threads=1, **options)


def time_decisions(policy: str, matches: int, **options: Any) -> list[float]:
    """The CPU milliseconds of each whole cycle in which a player thought."""
    runner = new_runner(soccer_policies.load(policy), 1, mental_right="scripted", **options)
    numbers, nothing, times = runner.games["mental_thought"]["number"], np.zeros((1, 0), int), []
    runner.reset(seed=0)
    runner.step(nothing)  # Compiles.
    for match in range(matches):
        runner.reset(seed=FIRST_SEED + match)
        while not runner.games["outcome"][0]:
            number, started = numbers[0], time.thread_time()
            runner.step(nothing)
            if numbers[0] > number:
                times.append(1000.0 * (time.thread_time() - started))
    return times


def main(settings: Settings) -> None:
    if unknown := set(settings.variants) - set(VARIANTS):
        raise SystemExit(f"Error: --variants takes {list(VARIANTS)}; got {sorted(unknown)}")
    common = {"matches": settings.matches, "vision": settings.vision}
    jobs = {
        f"{Path(policy).name}, {name}, {settings.vision} vision": {
            "policy": policy,
            **common,
            **VARIANTS[name],
        }
        for policy in settings.policies
        for name in settings.variants
    }
    header("Against the scripted team", *COLUMNS, "Accepted, %", "Amended, %", "Surprises a match")
    for name, result in run_jobs(play, jobs, settings.out, settings.address).items():
        shares = (
            f"{100 * result[key] / result['decisions']:.0f}" for key in ("accepted", "amended")
        )
        row(name, *cells_of(result), *shares, f"{result['surprises'] / settings.matches:.1f}")
    if settings.timed:
        header("Options", "Decisions", "Median, ms", "99th percentile, ms", "Slowest, ms")
        for name, matches, options in (("default", settings.timed, {}), ("largest", 1, LARGEST)):
            times = time_decisions(settings.policies[0], matches, vision=settings.vision, **options)
            row(name, len(times), *(f"{ms:.1f}" for ms in np.percentile(times, (50, 99, 100))))


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
