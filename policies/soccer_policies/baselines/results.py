"""The table of baselines, from result files alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from soccer_policies.experiments.jobs import read_job
from soccer_policies.experiments.runs import RunError
from soccer_policies.experiments.statistics import Estimate
from soccer_policies.experiments.tables import markdown

FIRST = ("random", "scripted", "ppo", "dqn", "sac")  # The methods follow.
HEADINGS = ("Player", "Score", "95% interval", "Steps", "Seconds")


def interquartile_mean(samples: ArrayLike) -> Estimate:
    """The mean of the middle half, with a percentile bootstrap's interval."""
    values = np.asarray(samples, np.float64)
    centre = float(stats.trim_mean(values, 0.25))
    if np.ptp(values) == 0:
        return Estimate(centre, centre, centre)
    low, high = stats.bootstrap(
        (values,), lambda drawn, axis: stats.trim_mean(drawn, 0.25, axis),
        method="percentile", rng=0,
    ).confidence_interval  # fmt: skip
    return Estimate(centre, float(low), float(high))


@dataclass(frozen=True)
class Row:
    """One player of one task, over its seeds."""

    player: str
    label: str
    metric: str
    episodes: int
    """That score one seed."""
    scores: list[float]
    curves: list[list[dict[str, Any]]]
    """By seed and point; empty for a player that does not learn."""
    unit: str = ""
    """What the curves' steps count, if not decisions."""

    @property
    def score(self) -> Estimate:
        return interquartile_mean(self.scores)

    def spent(self, what: str) -> float | None:
        """The median of "steps" or of "seconds"."""
        return float(np.median([curve[-1][what] for curve in self.curves])) if self.curves else None

    def cells(self) -> tuple[str, ...]:
        """Under the HEADINGS."""
        score, steps, seconds = self.score, self.spent("steps"), self.spent("seconds")
        return (
            self.label,
            f"{score.value:.1f}",
            f"{score.low:.1f} to {score.high:.1f}",
            "" if steps is None else f"{float(f'{steps:.3g}'):,.0f} {self.unit}".strip(),
            "" if seconds is None else f"{seconds:.{0 if seconds >= 10 else 1}f}",
        )


def rows(task: str, folder: str | PathLike[str], seeds: int | None = None) -> list[Row]:
    """A task's rows, from the files that benchmarks/baselines.py left in `folder`.

    By default they cover all the seeds that it holds.
    """
    runs: dict[str, list[dict[str, Any]]] = {}
    for path in sorted(Path(folder, task).glob("*.json")):
        record = read_job(path)
        if seeds is None or record["arguments"]["seed"] < seeds:
            runs.setdefault(path.stem.rpartition("-")[0], []).append(record["result"])
    if not runs:
        raise RunError(f"{folder} holds no results for {task}")
    return [row_of(name, runs[name]) for name in dict.fromkeys([*FIRST, *runs]) if name in runs]


def row_of(player: str, runs: list[dict[str, Any]]) -> Row:
    """From what `jobs.run_player` returned for each seed."""
    first, scores = runs[0], [run["score"] for run in runs]
    curves, unit = [run["curve"] for run in runs if run["curve"]], first.get("unit", "")
    return Row(player, first["label"], first["metric"], first["episodes"], scores, curves, unit)


def task_table(task: str, folder: str | PathLike[str]) -> str:
    """A task's rows in Markdown, with its metric at the head of the scores."""
    found = rows(task, folder)
    return markdown((HEADINGS[0], found[0].metric, *HEADINGS[2:]), map(Row.cells, found))


def table(tasks: Iterable[str], folder: str | PathLike[str], seeds: int | None = None) -> str:
    """All the tasks' rows in one Markdown table."""
    lines = [
        (f"**`{task}`**: {row.metric}" if number == 0 else "", *row.cells())
        for task in tasks
        for number, row in enumerate(rows(task, folder, seeds))
    ]
    return markdown(("Task", *HEADINGS), lines)
