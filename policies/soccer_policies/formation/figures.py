"""The pictures of a training run."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from soccer_envs.sim.world import LEFT
from soccer_envs.view import empty_pitch
from soccer_envs.view.painting import SHIRTS, WHITE
from soccer_envs.view.sprites import INK
from soccer_policies.formation.examples import Examples, our_homes
from soccer_policies.formation.learners import Points
from soccer_policies.formation.policy import LearnedFormation

BALLS = ((-38.0, 18.0), (-12.0, -8.0), (14.0, 22.0), (40.0, -14.0))
WIDTH = 800


def shapes(formation: LearnedFormation, examples: Examples) -> Figure:
    """The team's shape in four of the examples, from defence to attack."""
    figure = Figure(figsize=(11.0, 8.0), layout="constrained")
    figure.suptitle("Learned homes (discs), attacking right, and the scripted ones (rings)")
    for axes, near in zip(figure.subplots(2, 2).flat, BALLS, strict=True):
        example = np.linalg.norm(examples.balls - near, axis=1).argmin()
        ball = examples.balls[example]
        _draw_shape(axes, ball, formation.homes(ball, examples.owns[example]))
    return figure


def _draw_shape(axes: Axes, ball: Points, homes: Points) -> None:
    canvas = empty_pitch(width=WIDTH)
    for scripted, home in zip(our_homes(ball[None])[0].tolist(), homes.tolist(), strict=True):
        canvas.line([scripted, home], WHITE, 1.5)
        canvas.circle(scripted, 1.0, WHITE, 2.0)
    for number, home in enumerate(homes.tolist(), 2):
        canvas.circle(home, 1.7, SHIRTS[LEFT])
        canvas.text(home, str(number), INK, 32.0)
    canvas.circle(ball.tolist(), 1.1, INK)
    canvas.circle(ball.tolist(), 0.8, WHITE)
    axes.imshow(canvas.pixels[round(canvas.pixel((0.0, -38.0))[1]) :])
    axes.set_axis_off()


def bars(results: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> Figure:
    """`results` are those of `measure`, by input form and method."""
    figure = Figure(figsize=(10.0, 3.4), layout="constrained")
    titles = {"error": "Held-out error, m", "seconds": "CPU seconds a player"}
    titles["forgetting"] = "Error added by new examples, m"
    for axes, (key, title) in zip(figure.subplots(1, 3), titles.items(), strict=True):
        for shift, (form, methods) in zip((-0.2, 0.2), results.items(), strict=True):
            heights = [result.get(key, np.nan) for result in methods.values()]
            drawn = axes.bar(np.arange(len(methods)) + shift, heights, 0.4, label=form)
            axes.bar_label(drawn, fmt="%.2f", fontsize=8)
        axes.set(title=title, xticks=range(len(methods)), xticklabels=list(methods))
    figure.legend(*axes.get_legend_handles_labels(), title="Inputs", loc="outside right center")
    return figure


def search_curve(leads: Sequence[float]) -> Figure:
    figure = Figure(figsize=(7.0, 4.0), layout="constrained")
    axes = figure.subplots()
    axes.plot(range(1, len(leads) + 1), leads, marker=".")
    axes.axhline(0.0, color="grey", linestyle="--")
    axes.set(xlabel="Generation", ylabel="Goal difference a match")
    axes.set_title("Trial formations against the plain team")
    return figure
