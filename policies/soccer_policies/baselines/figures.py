"""Learning curves, with a panel for each task."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from scipy import stats

from soccer_policies.baselines.results import Row

Axis = Literal["steps", "seconds"]

AXES: dict[Axis, str] = {"steps": "Decisions learned from", "seconds": "CPU seconds of learning"}
COLOURS = {"random": "0.65", "scripted": "0.2", "ppo": "C0", "dqn": "C1", "sac": "C2"}
METHOD_COLOURS = ("C3", "C4", "C5")
COLUMNS = 4


def draw_curves(axes: Axes, rows: Sequence[Row], by: Axis) -> None:
    """A line is the interquartile mean of the seeds, and its band their range.

    A player without a curve is a dashed line at its score.
    """
    spare = cycle(METHOD_COLOURS)
    for row in rows:
        colour = COLOURS.get(row.player) or next(spare)
        if not row.curves or len(row.curves[0]) < 2:
            axes.axhline(row.score.value, color=colour, linestyle="--", label=row.label)
            continue
        places, scores = (
            np.array([[point[key] for point in curve] for curve in row.curves])
            for key in (by, "score")
        )
        x = np.median(places, axis=0)
        axes.plot(x, stats.trim_mean(scores, 0.25), ".-", color=colour, label=row.label)
        axes.fill_between(x, scores.min(0), scores.max(0), color=colour, alpha=0.15, linewidth=0)
    axes.set(xlabel=AXES[by], ylabel=rows[0].metric)
    axes.set_xlim(left=0)
    axes.locator_params("x", nbins=5)
    if by == "steps":
        axes.xaxis.set_major_formatter(EngFormatter())
    axes.legend(
        fontsize="small", frameon=False, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.2)
    )


def learning_curves(tasks: Mapping[str, Sequence[Row]], by: Axis) -> Figure:
    columns, lines = min(COLUMNS, len(tasks)), math.ceil(len(tasks) / COLUMNS)
    figure = Figure(figsize=(4.0 * columns, 4.2 * lines), layout="constrained")
    for number, (task, rows) in enumerate(tasks.items(), 1):
        draw_curves(figure.add_subplot(lines, columns, number, title=task), rows, by)
    return figure
