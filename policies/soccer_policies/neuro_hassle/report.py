"""A training run's table and pictures."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from rich import box
from rich.table import Column, Table

from soccer_envs import view
from soccer_envs.runner import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_policies.experiments.statistics import share
from soccer_policies.neuro_hassle.evaluation import ENDINGS, SCRIPTS, play_duels
from soccer_policies.neuro_hassle.learner import Learner
from soccer_policies.neuro_hassle.policy import NeuroHassle
from soccer_policies.seeds import EVALUATION_SEED

Outcomes = Mapping[str, NDArray[np.int8]]  # By defender.
CURVE_POINTS = 60


def outcome_table(attackers: str, outcomes: Outcomes) -> Table:
    episodes = len(next(iter(outcomes.values())))
    headings = ("defender", *(ending.name.lower() for ending in ENDINGS))
    table = Table(
        *(Column(heading, overflow="fold") for heading in headings),  # A narrow one loses no digit.
        title=f"Against {attackers} attackers: % of {episodes:,} unseen starts, with 95% intervals",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    for defender, ends in outcomes.items():
        table.add_row(defender, *(share(ends == ending).percent() for ending in ENDINGS))
    return table


def outcome_shares(outcomes: Outcomes) -> dict[str, dict[str, dict[str, float]]]:
    return {
        defender: {ending.name.lower(): asdict(share(ends == ending)) for ending in ENDINGS}
        for defender, ends in outcomes.items()
    }


def learning_curve(learner: Learner) -> Figure:
    """Success in training, beside the scripts' on the same kind of starts."""
    progress = learner.progress
    starts = np.unique(
        np.linspace(0, len(progress.seconds), CURVE_POINTS, endpoint=False).astype(int)
    )
    won, played = (
        np.add.reduceat(each, starts) for each in (progress.successes, progress.episodes)
    )
    figure = Figure((7.5, 4.5), layout="constrained")
    axes = figure.subplots()
    seconds = np.maximum.reduceat(progress.seconds, starts)
    axes.plot(seconds, 100 * won / np.maximum(played, 1), label="neuroHassle, while exploring")
    for colour, name in enumerate(SCRIPTS, 1):
        score = np.mean(
            play_duels(name, 4000, **learner.settings.training_options) == Outcome.SUCCESS
        )
        axes.axhline(100 * score, color=f"C{colour}", linestyle="--", label=name)
    axes.set(xlabel="Seconds of training", ylabel="Success (%)", xlim=(0, None), ylim=(0, 100))
    axes.set_title("Training duels: seen attackers, varied starts")
    axes.legend(loc="center right", bbox_to_anchor=(1.0, 0.3))
    axes.grid(alpha=0.3)
    return figure


def duel_pictures(policy: NeuroHassle, rows: int = 2, columns: int = 3) -> Figure:
    """The first evaluation duels against unseen attackers, whatever their outcomes."""
    figure = Figure((5.0 * columns, 3.7 * rows), layout="constrained")
    figure.suptitle("neuroHassle (yellow) against unseen attackers (blue), with the ball (white)")
    runner = Runner("hassle", attackers="unseen", **policy.task_options)
    for index, axes in enumerate(figure.subplots(rows, columns).flat):
        replay = view.record(runner, partial(policy.act, runner), seed=EVALUATION_SEED + index)
        axes.imshow(view.picture(replay, -1, width=700, overlays=[view.trails(replay)]))
        axes.set_axis_off()
    return figure
