"""A dribbler's choices and what it knows of them, for any player in any world.

All is relative to its course, and mirrored so that the nearest opponent is on the positive side.
"""

from typing import NamedTuple

import numpy as np

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import distance, in_frame, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import Player, World, can_kick, in_body_frame
from soccer_envs.skills.carrying import plan_shield
from soccer_envs.skills.dribbling import (
    IMPOSSIBLE,
    SAFE,
    Touch,
    clearance,
    follow_touch,
    make_touch,
    plan_touch,
)
from soccer_envs.skills.prospects import Situation, size_up
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.features import signed

RUN_ON, HOLD, FIRST_TOUCH = range(3)
SWERVES = (0, -25, 25, -50, 50, -80, 80, -115, 115, -150, 150)
STRIDES = (2, 6, 14)
# Each row is whether to keep the body's heading, or else the swerve; and then the dashes.
TOUCHES = np.array(
    [(1, 0, dashes) for dashes in STRIDES]
    + [(0, swerve, dashes) for swerve in SWERVES for dashes in STRIDES]
)
ACTION_NAMES = (
    "run_on",
    "hold",
    *(f"{'straight' if on else f'{swerve:+d}'}_{dashes}" for on, swerve, dashes in TOUCHES),
)
ACTIONS = len(ACTION_NAMES)

WORST = -1.5  # Lower clearances are reported as this.
UNPLAYABLE = -2.0  # In place of the clearance of a touch that cannot be made.
NEAR = 12.0


def _pair(name: str, bound: float, unit: str, scale: float) -> tuple[Feature, ...]:
    return signed(f"{name}_ahead {name}_across", bound, unit, scale)


SCENE = (
    *_pair("rival", NEAR, "m", 3.0),
    *_pair("rival_v", 1.2, "m/cycle", 0.4),
    *_pair("rival_facing", 1.0, "unit vector", 1.0),
    *_pair("ball", NEAR, "m", 1.0),
    *_pair("ball_v", 3.5, "m/cycle", 1.0),
    *_pair("own_v", 1.2, "m/cycle", 0.4),
    *_pair("own_facing", 1.0, "unit vector", 1.0),
    *_pair("ball_from_rival", NEAR, "m", 3.0),
    Feature("rival_ball_distance", 0.0, NEAR, "m", 3.0),
    Feature("touch_left", 0.0, 20.0, "cycles", 5.0),
)
FIRST_CLEARANCE = len(SCENE)
VIEW = (*SCENE, *(Feature(f"clearance_{name}", UNPLAYABLE, SAFE, "m") for name in ACTION_NAMES))


class Outlook(NamedTuple):
    """Where a dribbler wants to go, and the cycles left of its last touch."""

    course: float
    mirror: float  # 1 with the nearest opponent to the right of the course, or else -1.
    touch_left: int
    situation: Situation


@jit
def outlook_of(
    world: World, player: Player, course: float, touch_left: int, params: Params
) -> Outlook:
    situation = size_up(world, player, False, params)
    rival, (axis_x, axis_y) = world.players[situation.nearest], unit(course)
    _, right = in_frame(rival.x - player.x, rival.y - player.y, axis_x, axis_y)
    return Outlook(course, 1.0 if right >= 0.0 else -1.0, touch_left, situation)


@jit
def plan_action(world: World, player: Player, look: Outlook, action: int, params: Params) -> Touch:
    if action == HOLD:
        return plan_shield(world, player, look.situation, params)
    if action == RUN_ON:
        ball, cycles = world.ball, max(look.touch_left, 1)
        room = clearance(world, player.side, ball.vx, ball.vy, cycles, WORST, params)
        return Touch(ball.vx, ball.vy, cycles, room)
    row = action - FIRST_TOUCH
    direction = player.body if TOUCHES[row, 0] else look.course + look.mirror * TOUCHES[row, 1]
    return plan_touch(world, player, direction, TOUCHES[row, 2], look.situation.kick, WORST, params)


@jit
def play_action(
    world: World, player: Player, look: Outlook, action: int, params: Params
) -> tuple[Command, int]:
    """This cycle's command, and the cycles until the player means to have the ball again.

    Out of reach of the ball it runs on, and it holds the ball if the touch cannot be made.
    """
    if action == RUN_ON or not can_kick(player, world.ball, params):
        return follow_touch(world, player, look.touch_left, params), look.touch_left
    touch = plan_action(world, player, look, action, params)
    if touch.clearance == IMPOSSIBLE:
        touch = plan_shield(world, player, look.situation, params)
    return make_touch(world, player, touch, params), touch.cycles


@jit
def describe(world: World, player: Player, look: Outlook, params: Params, out: Floats) -> None:
    """Write the features of VIEW."""
    ball, rival = world.ball, world.players[look.situation.nearest]
    axis_x, axis_y = unit(look.course)
    vectors = (
        (rival.x - player.x, rival.y - player.y),
        (rival.vx, rival.vy),
        unit(rival.body),
        (ball.x - player.x, ball.y - player.y),
        (ball.vx, ball.vy),
        (player.vx, player.vy),
        unit(player.body),
    )
    for index, (x, y) in enumerate(vectors):
        ahead, right = in_frame(x, y, axis_x, axis_y)
        out[2 * index], out[2 * index + 1] = ahead, look.mirror * right
    ahead, right = in_body_frame(rival, ball)
    out[14], out[15] = ahead, look.mirror * right
    out[16], out[17] = distance(rival, ball), look.touch_left
    for action in range(ACTIONS):
        room = plan_action(world, player, look, action, params).clearance
        out[FIRST_CLEARANCE + action] = UNPLAYABLE if room == IMPOSSIBLE else max(room, WORST)
