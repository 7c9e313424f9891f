"""The body of a tuning script: tune, compare, draw and save."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import rich
from matplotlib.figure import Figure
from rich.progress import track
from rich.table import Table

from soccer_envs.extras import import_extra
from soccer_policies.experiments.arguments import Episodes, Threads
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import Run, RunArguments, RunError
from soccer_policies.storage import Weights
from soccer_policies.swarm.part import TunedPart
from soccer_policies.swarm.search import LANES, Floats, fitness
from soccer_policies.swarm.study import Settings, Study, evaluate, tune

Scores = dict[str, list[Floats]]


@dataclass(frozen=True, kw_only=True)
class TuningArguments(RunArguments, Settings):
    episodes: Episodes = 5000
    """For evaluation, of each row of the table."""
    threads: Threads = None
    """By default, one for each core. The result does not depend on it."""
    address: str | None = None
    """Of a Ray cluster, which then plays every episode. The result is the same."""


def run_study(study: Study, arguments: TuningArguments) -> None:
    if arguments.attacks % LANES:
        raise RunError(f"--attacks must be a multiple of {LANES}; got {arguments.attacks}")
    import_extra("pymoo", "swarm")  # Its absence is found out before the folder is taken.
    task, settings = study.part.TASK, arguments.part(Settings)
    with Run(task, task, arguments, settings) as run:
        parts, scores, seconds = _tune(run, study, arguments)

        rows = {**study.baselines, **{name: part.task_options for name, part in parts.items()}}
        threads = 1 if arguments.address else arguments.threads
        shared = {"task": task, "episodes": arguments.episodes, "threads": threads}
        jobs = {name: {"options": options, **shared} for name, options in rows.items()}
        with rich.get_console().status("Comparing"):
            results = run_jobs(evaluate, jobs, address=arguments.address)
        rich.print(comparison(results))

        name, part = [*parts.items()][-1]
        run.finish(
            Weights(task, task, part.tensors, settings),
            {"swarm.png": _curves(scores), "pitch.png": study.picture(part)},
            metric="mean return",
            score=results[name]["score"],
            baselines={name: results[name]["score"] for name in study.baselines},
            eval_episodes=arguments.episodes,
            train_seconds=seconds,
            train_episodes=sum(np.size(it) for it in scores.values()) * arguments.attacks,
            results=results,
            numbers={name: part.numbers for name, part in parts.items()},
        )


def _tune(
    run: Run, study: Study, arguments: TuningArguments
) -> tuple[dict[str, TunedPart], Scores, float]:
    """A checkpoint holds only the scores so far: given those, the swarm retraces its steps."""
    with run.resuming() as (tensors, kept):
        stages = [name for name in study.stages if name in tensors]
        scores = {name: list(tensors[name].reshape(-1, arguments.particles)) for name in stages}
        seconds = before = float(kept["seconds"]) if kept else 0.0
    fitness(study.part.TASK, {}, {"time_limit": np.ones(1, int)}, LANES, 0)  # Compiles.
    clock = time.perf_counter if arguments.address else time.process_time
    started, known, found = clock(), sum(map(len, scores.values())), {}
    tuning = tune(study, arguments, arguments.seed, scores, arguments.threads, arguments.address)
    total = len(study.stages) * arguments.generations
    for generation, parts in enumerate(track(tuning, "Tuning", total)):
        found = parts
        if generation >= known:
            seconds = before + clock() - started
            tensors = {name: np.array(rows) for name, rows in scores.items()}
            run.save_checkpoint(tensors, {"seconds": seconds})
    return found, scores, seconds


def comparison(results: Mapping[str, Mapping[str, float]]) -> Table:
    table = Table("", "Mean return (95% interval)", "Chances, %", "Turnovers, %", box=None)
    for name, row in results.items():
        score = "{score:.3f} ({low:.3f} to {high:.3f})".format(**row)
        table.add_row(name, score, f"{100 * row['chance']:.1f}", f"{100 * row['turnover']:.1f}")
    return table


def _curves(scores: Scores) -> Figure:
    figure = Figure(figsize=(7.0, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, rows in scores.items():
        generations = np.arange(1, len(rows) + 1)
        (line,) = axes.plot(generations, np.mean(rows, axis=1), label=name)
        axes.plot(generations, rows, ".", color=line.get_color(), alpha=0.3)
    axes.set(xlabel="Generation", ylabel="Mean return", title="Each particle, and the swarm's mean")
    axes.locator_params(axis="x", integer=True)
    axes.legend()
    return figure
