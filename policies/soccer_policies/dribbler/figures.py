"""The pictures of a training run."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from soccer_envs import Runner, view
from soccer_policies.dribbler.evaluation import DEFENDERS, FIRST_SEED
from soccer_policies.dribbler.policy import LearnedDribbler

RUNS = 3


def learning_curve(curve: Sequence[Mapping[str, float]], scripted: Mapping[str, float]) -> Figure:
    """Each point of `curve` has `decisions` and the success against each defender."""
    figure = Figure(figsize=(7.0, 4.2), layout="constrained")
    axes, millions = figure.subplots(), [point["decisions"] / 1e6 for point in curve]
    for defender in DEFENDERS:
        success = [100.0 * point[defender] for point in curve]
        (line,) = axes.plot(millions, success, marker=".", label=defender)
        axes.axhline(100.0 * scripted[defender], color=line.get_color(), linestyle="--")
    axes.set(xlabel="Decisions learned from, millions", ylabel="Success, %", ylim=(0, 101))
    axes.set_title("The network, and the team's scripted dribble (dashed)")
    figure.legend(title="Defender", loc="outside right center")
    return figure


def some_runs(policy: LearnedDribbler) -> Figure:
    """The first episodes of the evaluation, however they end, with a row for each defender."""
    figure = Figure(figsize=(4.0 * RUNS, 3.2 * len(DEFENDERS)), layout="constrained")
    for (row, episode), axes in np.ndenumerate(figure.subplots(len(DEFENDERS), RUNS)):
        runner = Runner("dribble", defender=DEFENDERS[row])
        replay = view.record(runner, partial(policy.act, runner), seed=FIRST_SEED + episode)
        axes.imshow(view.picture(replay, -1, overlays=[view.trails(replay, len(replay))]))
        axes.set_title(f"Against the {DEFENDERS[row]}")
        axes.set_axis_off()
    return figure
