"""Tunes marking or positioning from several seeds, and compares it with its baselines."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import tyro

from soccer_envs import Runner
from soccer_policies.experiments import contests
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.statistics import mean
from soccer_policies.experiments.tables import markdown
from soccer_policies.marking import study as marking
from soccer_policies.positioning import study as positioning
from soccer_policies.swarm.study import FIRST_SEED, Settings, evaluate, tune

RESULTS = Path(__file__).with_name("results")
STUDIES = {"marking": marking.STUDY, "positioning": positioning.STUDY}
# Which of our own options matter, with the coefficients left equal.
VARIANTS = {
    "marking": {
        "untuned, by the clock": {"method": "matching", "mark_alert": 150.0},
        "untuned, as in the paper": {"method": "matching", **marking.LITERAL},
    },
    "positioning": {
        "home, as in the paper": {"method": "home", **positioning.LITERAL},
        "untuned, as in the paper": {"method": "weighted", **positioning.LITERAL},
    },
}


@dataclass(frozen=True)
class Arguments:
    """Tune marking or positioning from several seeds, and compare it with its baselines."""

    task: tyro.conf.Positional[Literal["marking", "positioning"]]
    seeds: int = 5
    episodes: int = 24_000
    """For each baseline. The seeds share as many between them, twice over."""
    matches: int = 0
    """Also play whole matches against the scripted team, on the left."""
    folder: Path = RESULTS
    """Finished jobs are kept here, and not run again."""
    address: str | None = None
    """Of a Ray cluster."""


def tuned(task: str, seed: int, episodes: int) -> dict[str, Any]:
    evaluate(task, {}, 2, threads=1)  # Compiles.
    started = time.process_time()
    *_, parts = tune(STUDIES[task], Settings(), seed, {}, threads=1)
    stages = {"seconds": time.process_time() - started}
    for name, part in parts.items():
        # Seeds get episodes of their own, so that their spread includes the evaluation's noise.
        result = evaluate(task, part.task_options, episodes, threads=1, skip=seed * episodes)
        stages[name] = {**result, "options": part.task_options}
    return stages


def matches(task: str, options: dict[str, Any], count: int) -> dict[str, Any]:
    runner = Runner(task, count, agents=(), threads=1, whole_match=True, **options)
    runner.play(1, FIRST_SEED)
    return contests.contest_of(runner.games)


def cells(score: float, low: float, high: float, chance: float, turnover: float, **_: Any) -> tuple:
    return f"{score:.3f} ± {(high - low) / 2:.3f}", f"{100 * chance:.1f}", f"{100 * turnover:.1f}"


def main(arguments: Arguments) -> None:
    if arguments.seeds < 2 or arguments.episodes < arguments.seeds or arguments.matches < 0:
        raise SystemExit("Error: give at least 2 seeds, an episode for each, and 0 or more matches")
    task, study = arguments.task, STUDIES[arguments.task]
    rows = {**study.baselines, **VARIANTS[task]}

    def run(function: Any, name: str, jobs: dict[str, dict[str, Any]]) -> dict[str, Any]:
        jobs = {job: {"task": task, **given} for job, given in jobs.items()}
        return run_jobs(function, jobs, arguments.folder / task / name, arguments.address)

    each = 2 * arguments.episodes // arguments.seeds
    seeds = run(
        tuned, "seeds", {str(i): {"seed": i, "episodes": each} for i in range(arguments.seeds)}
    )
    given = {"episodes": arguments.episodes, "threads": 1}
    results = run(evaluate, "baselines", {name: {"options": rows[name], **given} for name in rows})
    for stage in study.stages:
        found = {key: [seed[stage][key] for seed in seeds.values()] for key in seeds["0"][stage]}
        score, endings = (
            mean(found["score"]),
            {it: np.mean(found[it]) for it in ("chance", "turnover")},
        )
        results[stage] = {"score": score.value, "low": score.low, "high": score.high, **endings}
    headings = ("", "Mean return", "Chances, %", "Turnovers, %")
    print(markdown(headings, [(name, *cells(**result)) for name, result in results.items()]))
    print(
        f"\nTuning took {np.mean([seed['seconds'] for seed in seeds.values()]):.0f} s of CPU a seed"
    )

    if arguments.matches:
        chosen = {name: rows[name] for name in (next(iter(rows)), "untuned, as in the paper")}
        last = [*study.stages][-1]
        chosen[f"{last}, seed 0"] = seeds["0"][last]["options"]
        jobs = {name: {"options": it, "count": arguments.matches} for name, it in chosen.items()}
        played = [
            (name, *contests.cells_of(it)) for name, it in run(matches, "matches", jobs).items()
        ]
        print("\n" + markdown(("", *contests.COLUMNS), played))


if __name__ == "__main__":
    main(tyro.cli(Arguments))
