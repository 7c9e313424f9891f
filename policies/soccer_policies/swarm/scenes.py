"""Moments of play on a pitch, for a part to draw its reasoning on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from soccer_envs import Runner, view
from soccer_policies.seeds import EVALUATION_SEED
from soccer_policies.swarm.part import TunedPart

EPISODES = 2
CYCLES = 4  # Into each episode, unless it ends sooner.
SPAN = 60.0

Draw = Callable[[Runner, view.Canvas, view.Frame], None]


def scenes(part: TunedPart, draw: Draw, title: str) -> Figure:
    """The evaluation's first episodes. `draw` finds the moment in its runner's only game."""
    figure = Figure(figsize=(6.4 * EPISODES, 5.0), layout="constrained")
    options: dict[str, Any] = {"time_limit": CYCLES, **part.task_options}
    for episode, axes in enumerate(figure.subplots(1, EPISODES)):
        runner = Runner(part.TASK, agents=(), **options)
        replay = view.record(runner, seed=EVALUATION_SEED + episode)
        survey = runner.games[0].survey
        camera = view.Camera(1.1 * survey.focus_x, 0.6 * survey.focus_y, SPAN)
        axes.imshow(view.picture(replay, -1, camera=camera, overlays=[partial(draw, runner)]))
        axes.set_axis_off()
    figure.suptitle(title)
    return figure
