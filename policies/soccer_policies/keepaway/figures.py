"""The pictures of a training run."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from soccer_envs import Runner, view
from soccer_policies.baselines.learning import Point
from soccer_policies.network import NetworkPolicy
from soccer_policies.seeds import EVALUATION_SEED

MOMENTS = (0, 30, 60)  # Cycles into the episode.
TRAIL = 12


def learning_curve(curve: Sequence[Point], scripts: Mapping[str, float]) -> Figure:
    figure = Figure(figsize=(7.0, 4.2), layout="constrained")
    axes, millions = figure.subplots(), [point.steps / 1e6 for point in curve]
    axes.plot(millions, [point.score or 0.0 for point in curve], marker=".", label="PPO")
    for number, (name, seconds) in enumerate(scripts.items(), 1):
        axes.axhline(seconds, color=f"C{number}", linestyle="--", label=name)
    axes.set(xlabel="Decisions learned from, millions", ylabel="Hold time, s")
    axes.set_ylim(bottom=0)
    figure.legend(loc="outside right center")
    return figure


def some_play(policy: NetworkPolicy) -> Figure:
    """Moments of the evaluation's first episode, or its end if that comes sooner."""
    runner = Runner("keepaway", **policy.task_options)
    replay = view.record(runner, lambda seen: policy.act(runner, seen), seed=EVALUATION_SEED)
    overlays = [view.trails(replay, TRAIL)]
    figure = Figure(figsize=(4.0 * len(MOMENTS), 3.0), layout="constrained")
    for axes, moment in zip(figure.subplots(1, len(MOMENTS)), MOMENTS, strict=True):
        frame = min(moment, len(replay) - 1)
        axes.imshow(view.picture(replay, frame, width=560, overlays=overlays))
        axes.set_axis_off()
    return figure
