"""The pictures of a training run."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from soccer_envs import Runner, view
from soccer_envs.sim.geometry import length
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN
from soccer_envs.sim.world import LEFT, Mode
from soccer_envs.tasks.definition import Outcome
from soccer_envs.view.camera import ASPECT
from soccer_envs.view.worlds import replay_of
from soccer_policies.experiments.contests import Contest, wins_of
from soccer_policies.mental_simulation.deliberation import estimate
from soccer_policies.mental_simulation.evaluation import (
    lead_of,
    new_runner,
    rollouts_of,
)
from soccer_policies.mental_simulation.policy import MentalSimulation
from soccer_policies.mental_simulation.records import Act, Course
from soccer_policies.seeds import EVALUATION_SEED

LABELS = {"recognition": "Recognition, then rollouts", "plain": "Plain rollouts of every option"}
COLOURS = {"played": "#ff3b30", "habit": "#00e5ff", "dropped": "#ffffff", "not imagined": "#2f6b3c"}
SPAN = 54.0
SHOWN_FROM_X = 15.0
APART = 6.0  # Metres between the ball and the ends of the habit and the choice.
MOST_ROWS = 12


def strength(curves: Mapping[str, Sequence[Contest]]) -> Figure:
    """`curves` has the contests of each method, and under "scripted" the one without thought."""
    figure = Figure(figsize=(10.0, 4.2), layout="constrained")
    panels = (("Goal difference a match", lead_of, 1.0), ("Decided matches won, %", wins_of, 100.0))
    for axes, (title, measure, gain) in zip(figure.subplots(1, 2), panels, strict=True):
        scripted = measure(curves["scripted"][0])
        axes.axhline(gain * scripted.value, color="grey", linestyle="--", label="Scripted decision")
        axes.axhspan(gain * scripted.low, gain * scripted.high, color="grey", alpha=0.15)
        for method, label in LABELS.items():
            found = [measure(each) for each in curves[method]]
            value, low, high = gain * np.array([(it.value, it.low, it.high) for it in found]).T
            rollouts = [rollouts_of(each) for each in curves[method]]
            errors = np.abs([value - low, high - value])
            axes.errorbar(rollouts, value, errors, marker="o", capsize=3, label=label)
        axes.set_xscale("symlog", base=2, linthresh=2, linscale=0.5)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.set(xlabel="Rollouts a decision, mean", ylabel=title, xlim=(-0.5, None))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.suptitle("Against the scripted team, sides swapped, with 95% intervals")
    return figure


def a_decision(policy: MentalSimulation) -> Figure:
    """A match's first legible decision in attack to play a tried amendment, or else its last."""
    runner = new_runner(policy, 1, mental_right="scripted")
    runner.reset(seed=EVALUATION_SEED)
    game = runner.games[0]
    while game.outcome == Outcome.RUNNING and not _is_worth_showing(game.mental_thought):
        runner.step(np.zeros((1, 0), int))
    thought, trust = game.mental_thought, float(game.mental_trust)
    courses = list(thought.courses[: thought.count])
    fates = ["dropped" if course.tries else "not imagined" for course in courses]
    fates[0] = "habit"
    fates[thought.chosen] = "played"
    ranked = sorted(range(len(courses)), key=lambda index: -estimate(courses[index], trust))
    others = [index for index in ranked if fates[index] == "dropped"][: MOST_ROWS - 2]
    listed = [index for index in ranked if index in (0, thought.chosen, *others)]

    figure = Figure(figsize=(13.0, 5.6), layout="constrained")
    pitch, chart = figure.subplots(1, 2, width_ratios=(3, 2))
    pitch.imshow(_pitch(runner, courses, fates, listed))
    pitch.set_title(f"{len(courses)} courses. White: imagined and dropped. Dark: only recalled")
    pitch.set_axis_off()
    rows = [courses[index] for index in listed]
    names = [f"{row + 1}. {_name(course)}" for row, course in enumerate(rows)]
    colours = ["grey" if fates[index] == "dropped" else COLOURS[fates[index]] for index in listed]
    chart.barh(names, [estimate(course, trust) for course in rows], color=colours)
    chart.plot([course.recalled for course in rows], names, "k|", markersize=14, label="Recalled")
    chart.set(
        xlabel="Gain on the situation's value, goals", title="Red is played; cyan is the habit"
    )
    chart.locator_params(axis="x", nbins=5)
    chart.invert_yaxis()
    figure.legend(loc="outside lower right")
    return figure


def _is_worth_showing(thought: Any) -> bool:
    world = thought.world
    has_ball = world.mode == Mode.PLAY_ON and thought.survey.owner == LEFT
    in_attack = has_ball and world.ball.x > SHOWN_FROM_X
    habit, chosen = thought.courses[0], thought.courses[thought.chosen]
    ends = [(it.end_x, it.end_y) for it in (habit, chosen)] + [(world.ball.x, world.ball.y)]
    legible = min(math.dist(*pair) for pair in combinations(ends, 2)) > APART
    return bool(in_attack and chosen.is_amendment and chosen.tries > 1 and legible)


def _name(course: Course) -> str:
    plan, tries = course.plan, f"{course.tries} rollout{'s' * int(course.tries != 1)}"
    if plan.act == Act.HABIT:
        return f"habit, {tries}"
    touch = "hold" if plan.cycles == 1 else f"dribble at {length(plan.touch_vx, plan.touch_vy):.1f}"
    what = f"kick at {plan.speed:.1f}" if plan.act == Act.KICK else touch
    return f"{'amended ' * int(course.is_amendment)}{what}, {tries}"


def _pitch(runner: Runner, courses: list[Course], fates: list[str], listed: list[int]) -> Any:
    worlds = runner.games["mental_thought"]["world"]
    ball = worlds["ball"][["x", "y"]].item()
    ends = [(float(course.end_x), float(course.end_y)) for course in courses]

    def draw(canvas: view.Canvas, frame: view.Frame) -> None:
        for fate, thickness in (("not imagined", 1), ("dropped", 1), ("habit", 3), ("played", 3)):
            for end in (end for end, own in zip(ends, fates, strict=True) if own == fate):
                canvas.arrow(ball, end, COLOURS[fate], thickness)
        for row, index in enumerate(listed):
            if all(math.dist(ends[index], ends[better]) > 1.2 for better in listed[:row]):
                x, y = ends[index]
                canvas.text((x + 0.8, y - 0.8), str(row + 1), "black", 28.0)

    room = np.array([HALF_LENGTH, HALF_WIDTH]) + MARGIN - [SPAN / 2, SPAN * ASPECT / 2]
    x, y = np.clip([ball[0] + 0.15 * SPAN, ball[1]], -room, room).tolist()
    replay = replay_of(runner.task, worlds, runner.setups[0].params, Outcome.RUNNING)
    return view.picture(replay, 0, camera=view.Camera(x, y, SPAN), overlays=[draw])
