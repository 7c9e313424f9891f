"""The body of a tuning script: tune, compare, draw and save."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass

import numpy as np
import rich
from matplotlib.figure import Figure
from rich.progress import track
from rich.table import Table

from soccer_policies.experiments.runs import Run, RunArguments, RunError
from soccer_policies.storage import save
from soccer_policies.swarm.part import TunedPart
from soccer_policies.swarm.search import Floats, fitness
from soccer_policies.swarm.study import MOST_EPISODES, Settings, Study, evaluate, tune

Scores = dict[str, list[Floats]]


@dataclass(frozen=True, kw_only=True)
class TuningArguments(RunArguments, Settings):
    episodes: int = 5000
    """For evaluation, of each row of the table."""
    threads: int | None = None
    """By default, one for each core. The result does not depend on it."""


def run_study(study: Study, arguments: TuningArguments) -> None:
    arguments.check()
    if not 2 <= arguments.episodes <= MOST_EPISODES:
        raise RunError(f"--episodes must be from 2 to {MOST_EPISODES}; got {arguments.episodes}")
    if arguments.threads is not None and arguments.threads < 1:
        raise RunError(f"--threads must be at least 1; got {arguments.threads}")
    task, seed = study.part.TASK, arguments.seed
    settings = {name: getattr(arguments, name) for name in asdict(Settings())}
    options = "".join(f" --{name} {value}" for name, value in settings.items())
    command = f"python train/{task}.py --seed {seed}{options}"
    run = Run(task, arguments, settings, command)
    parts, scores, seconds = _tune(run, study, arguments)

    rows = {**study.baselines, **{name: part.task_options for name, part in parts.items()}}
    results = {
        name: evaluate(task, rows[name], arguments.episodes, arguments.threads)
        for name in track(rows, "Comparing")
    }
    rich.print(comparison(results))
    name, part = [*parts.items()][-1]
    score = results[name]["score"]
    save(run.folder, task, task, part.tensors, settings, command=command, seed=seed, score=score)
    run.save_figure("swarm.png", _curves(scores))
    run.save_figure("pitch.png", study.picture(part))
    run.save_metrics(
        metric="mean return",
        score=score,
        baselines={name: results[name]["score"] for name in study.baselines},
        eval_episodes=arguments.episodes,
        train_seconds=seconds,
        train_episodes=len(parts) * arguments.generations * arguments.particles * arguments.attacks,
        results=results,
        numbers={name: part.numbers for name, part in parts.items()},
    )
    print(f"Tuned for {seconds:.0f} s of CPU time. Weights, plots and metrics are in {run.folder}")


def _tune(
    run: Run, study: Study, arguments: TuningArguments
) -> tuple[dict[str, TunedPart], Scores, float]:
    """A checkpoint holds only the scores so far: given those, the swarm retraces its steps."""
    tensors, progress = run.resumed or ({}, {"seconds": 0.0})
    scores = {name: list(rows) for name, rows in tensors.items()}
    fitness(study.part.TASK, {}, {"time_limit": np.ones(1, int)}, 32, 0)  # Compiles.
    started, total = time.process_time(), len(study.stages) * arguments.generations
    generations = tune(study, arguments, arguments.seed, scores, arguments.threads)
    found, seconds = {}, 0.0
    for parts in track(generations, "Tuning", total):
        found, seconds = parts, progress["seconds"] + time.process_time() - started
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
