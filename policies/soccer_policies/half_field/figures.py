"""The pictures of a training run."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from soccer_envs import Runner, view
from soccer_policies.baselines.learning import Point
from soccer_policies.network import NetworkPolicy
from soccer_policies.seeds import EVALUATION_SEED

RUNS = 3


def learning_curve(curve: Sequence[Point], scripted: float) -> Figure:
    figure = Figure(figsize=(7.0, 4.2), layout="constrained")
    axes = figure.subplots()
    millions = [point.steps / 1e6 for point in curve]
    axes.plot(millions, [100.0 * (point.score or 0.0) for point in curve], ".-", label="PPO")
    axes.axhline(100.0 * scripted, color="grey", linestyle="--", label="Scripted")
    axes.set(xlabel="Steps learned from, millions", ylabel="Goals, % of episodes")
    axes.set(xlim=(0, None), ylim=(0, 102))
    axes.legend(loc="lower right")
    return figure


def some_runs(policy: NetworkPolicy) -> Figure:
    """The first episodes of the evaluation, however they end."""
    figure = Figure(figsize=(4.0 * RUNS, 3.0), layout="constrained")
    runner = Runner("half_field", threads=1)
    for episode, axes in enumerate(figure.subplots(1, RUNS)):
        seed = EVALUATION_SEED + episode
        replay = view.record(runner, lambda seen: policy.act(runner, seen), seed=seed)
        axes.imshow(view.picture(replay, -1, overlays=[view.trails(replay, len(replay))]))
        axes.set_axis_off()
    return figure
