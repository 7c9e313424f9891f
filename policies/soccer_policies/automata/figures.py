"""Learning curves and probability tables."""

import math

import numpy as np
from matplotlib.figure import Figure

from soccer_envs.tasks.best_corner import CORNERS, Corner
from soccer_policies.automata.chooser import KICKING
from soccer_policies.automata.comparison import Comparison
from soccer_policies.automata.methods import METHODS
from soccer_policies.experiments.statistics import mean

COLUMNS = 4


def curves_figure(comparison: Comparison) -> Figure:
    """The shares of kicks during learning: the mean of the runs, with its interval."""
    figure = Figure((11, 4), layout="constrained")
    kept, forward = figure.subplots(1, 2)
    learners = [name for name in METHODS if f"{name}.curves" in comparison.arrays]
    for index, name in enumerate(learners):
        for axes, curve in zip((kept, forward), comparison.arrays[f"{name}.curves"], strict=False):
            points = [mean(100.0 * runs) for runs in curve]
            episodes = (np.arange(len(points)) + 0.5) * comparison.settings.episodes / len(points)
            middle, low, high = np.transpose([(it.value, it.low, it.high) for it in points])
            style = "-" if index < 10 else "--"  # There are ten colours.
            (line,) = axes.plot(episodes, middle, style, label=METHODS[name].label)
            axes.fill_between(episodes, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    kept.set(xlabel="Episodes", ylabel="Kept, % of kicks")
    forward.set(xlabel="Episodes", ylabel="Forward and kept, % of kicks")
    if learners:
        figure.legend(handles=kept.lines, loc="outside right center", frameon=False)
    return figure


def tables_figure(comparison: Comparison) -> Figure:
    """Each method's kicking table, averaged over runs and outfield players."""
    names = [name for name in METHODS if name in comparison.results]
    names = [name for name in names if METHODS[name].tables is None] or names
    rows, columns = math.ceil(len(names) / COLUMNS), min(len(names), COLUMNS)
    figure = Figure((3.4 * columns, 3.5 * rows), layout="constrained")
    corners, size = [corner.name for corner in Corner], comparison.settings.size
    for index, name in enumerate(names):
        table = comparison.arrays[f"{name}.tables"]
        if table.ndim > 2:
            table = table[:, int(size > 2) : size, KICKING].mean(axis=(0, 1))
        axes = figure.add_subplot(rows, columns, index + 1)
        axes.imshow(table, cmap="Blues", vmin=0.0, vmax=1.0)
        axes.set(title=METHODS[name].label, xlabel="Action, %", ylabel="State")
        axes.set_xticks(range(CORNERS), corners)
        axes.set_yticks(range(CORNERS), corners)
        for (state, action), share in np.ndenumerate(table):
            ink = "white" if share > 0.5 else "black"
            axes.text(action, state, f"{100 * share:.0f}", ha="center", va="center", color=ink)
    return figure
