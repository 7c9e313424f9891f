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
from soccer_policies.experiments.statistics import Estimate, mean
from soccer_policies.experiments.tables import markdown
from soccer_policies.marking import study as marking
from soccer_policies.positioning import study as positioning
from soccer_policies.seeds import EVALUATION_SEED
from soccer_policies.swarm.study import Settings, evaluate, tune

RESULTS = Path(__file__).parents[1] / "results"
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
TITLES = {
    "marking": {
        "no marking": "None: stay at home, with `mark_alert`",
        "scripted": "The scripted team's own",
        "nearest": "Nearest opponent",
        "greedy": "Greedy: the heaviest pair first",
        "untuned": "Untuned matching: equal coefficients",
        "untuned, by the clock": "Untuned matching, without `mark_alert`",
        "untuned, as in the paper": "Untuned matching, without our options",
        "tuned": "**Tuned matching**",
    },
    "positioning": {
        "home": "Home",
        "scripted": "The scripted team's own",
        "random": "A random point",
        "untuned": "Untuned: seven equal coefficients",
        "home, as in the paper": "Home, without our options",
        "untuned, as in the paper": "Untuned, without our options",
        "tuned": "Tuned, the paper's seven factors",
        "tuned with ours": "**Tuned, all nine**",
    },
}


@dataclass(frozen=True)
class Arguments:
    """Tune marking or positioning from several seeds, and compare it with its baselines."""

    task: tyro.conf.Positional[Literal["marking", "positioning"]]
    seeds: int = 5
    episodes: int = 24_000
    """For each baseline. The seeds share as many between them, twice over."""
    matches: int = 200
    """Whole matches against the scripted team, on the left."""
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
    runner.play(1, EVALUATION_SEED)
    return contests.contest_of(runner.games)


def over_seeds(seeds: list[dict[str, Any]]) -> dict[str, Any]:
    score = mean([seed["score"] for seed in seeds])
    endings = {key: np.mean([seed[key] for seed in seeds]) for key in ("chance", "turnover")}
    return {"score": score.value, "low": score.low, "high": score.high, **endings}


def cells(score: float, low: float, high: float, chance: float, turnover: float, **_: Any) -> tuple:
    return Estimate(score, low, high).plus_minus(3), f"{100 * chance:.1f}", f"{100 * turnover:.1f}"


def main(arguments: Arguments) -> None:
    if arguments.seeds < 2 or arguments.episodes < arguments.seeds or arguments.matches < 0:
        raise SystemExit("Error: give at least 2 seeds, an episode for each, and 0 or more matches")
    task, study, titles = arguments.task, STUDIES[arguments.task], TITLES[arguments.task]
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
    results = dict(sorted(results.items(), key=lambda item: item[1]["score"]))
    for stage in study.stages:
        results[stage] = over_seeds([seed[stage] for seed in seeds.values()])
    headings = (task.capitalize(), "Mean return", "Chances, %", "Turnovers, %")
    print(markdown(headings, [(titles[name], *cells(**it)) for name, it in results.items()]))
    seconds = np.mean([seed["seconds"] for seed in seeds.values()])
    print(f"\nTuning took {seconds:.0f} s of CPU a seed.")

    if arguments.matches:
        chosen = {name: rows[name] for name in ("untuned, as in the paper", next(iter(rows)))}
        last = [*study.stages][-1]
        chosen[f"{last}, seed 0"] = seeds["0"][last]["options"]
        jobs = {name: {"options": it, "count": arguments.matches} for name, it in chosen.items()}
        played = [
            (titles.get(name, "Tuned from seed 0, as shipped"), *contests.cells_of(it))
            for name, it in run(matches, "matches", jobs).items()
        ]
        print("\n" + markdown((task.capitalize(), *contests.COLUMNS), played))


if __name__ == "__main__":
    main(tyro.cli(Arguments))
