"""Keeping goal: where to stand, when to come out, saves and catches."""

from soccer_envs.sim.commands import Command, catch_command, dash_command, no_command
from soccer_envs.sim.geometry import (
    aim,
    clamp,
    heading,
    in_frame,
    length,
    polar,
    squared_distance,
    unit,
    wrap,
)
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.dashing import dash_rate
from soccer_envs.sim.pitch import HALF_LENGTH, PENALTY_AREA_X, PENALTY_AREA_Y
from soccer_envs.sim.world import Ball, Player, bearing, kick_reach, type_of
from soccer_envs.skills.chasing import SLACK, receive
from soccer_envs.skills.interception import HORIZON, meet_ball
from soccer_envs.skills.moving import acceleration, go_to, resting_place, turn_to
from soccer_envs.skills.tackling import heads_into_goal

DEPTH = 4.5  # How far off its line the goalie stands.
SHUFFLE_RANGE = 1.3  # It covers less than this without turning.


@jit
def in_own_area(side: int, x: float, y: float, margin: float) -> bool:
    """Whether a point is `margin` inside the front and sides of the penalty area of `side`."""
    depth = -side * x
    return PENALTY_AREA_X + margin < depth < HALF_LENGTH and abs(y) < PENALTY_AREA_Y - margin


@jit
def catch_direction(player: Player, ball: Ball, params: Params) -> tuple[bool, float]:
    """Whether a catch is sure to hold the ball inside the penalty area, and its direction."""
    sure = params.catchable_area_l * (2.0 - type_of(player, params).catchable_area_l_stretch)
    half = 0.5 * params.catchable_area_w
    squared = squared_distance(player, ball)
    if squared > sure * sure + half * half or not in_own_area(player.side, ball.x, ball.y, 0.3):
        return False, 0.0
    angle = bearing(player, ball)
    for skew in (0.0, 21.0, -21.0):  # The rectangle reaches farthest at its corners.
        direction = clamp(angle + skew, params.min_catch_angle, params.max_catch_angle)
        ahead, across = polar(squared**0.5, angle - direction)
        if 0.0 <= ahead < sure and abs(across) < half:
            return True, direction
    return False, 0.0


@jit
def guard_point(side: int, x: float, y: float, params: Params) -> tuple[float, float]:
    """The place that halves the angle which the goal offers to a ball at (x, y)."""
    line, post = -side * HALF_LENGTH, 0.5 * params.goal_width
    near, far = length(x - line, y - post), length(x - line, y + post)
    middle = post * (far - near) / (far + near)
    axis_x, axis_y, distance = aim(line, middle, x, y)
    depth = min(DEPTH, 0.5 * distance)
    return line + side * max(0.7, side * depth * axis_x), middle + depth * axis_y


@jit
def guard(player: Player, x: float, y: float, params: Params) -> Command:
    """Cover the goal against a shot from (x, y), side on to it: dashes are weakest sideways."""
    spot_x, spot_y = guard_point(player.side, x, y, params)
    rest_x, rest_y = resting_place(player, params)
    dx, dy = spot_x - rest_x, spot_y - rest_y
    gap, range_ = length(dx, dy), length(x - player.x, y - player.y)
    if gap > SHUFFLE_RANGE:
        return go_to(player, spot_x, spot_y, 1.0, params.max_dash_power, params)
    if gap > 0.2 + 0.015 * range_:
        direction = wrap(heading(dx, dy) - player.body)
        full = acceleration(player, params) * dash_rate(direction, params)
        share = min(1.0, gap * (1.0 - type_of(player, params).player_decay) / full)
        return dash_command(share * params.max_dash_power, direction)
    axis_x, axis_y = unit(player.body)
    ahead, across = in_frame(x - player.x, y - player.y, axis_x, axis_y)
    if 0.0 < ahead < 0.35 * abs(across):
        return no_command()
    # A little short of a right angle, as a catch cannot reach behind.
    facing = heading(x - player.x, y - player.y) - (80.0 if across > 0.0 else -80.0)
    return turn_to(player, facing, params)


@jit
def keep_goal(
    player: Player, ball: Ball, x: float, y: float, others: int, hands: bool, params: Params
) -> Command:
    """Catch, save, come out or stand guard.

    Another player will have the ball at (x, y) in `others` cycles. `hands` is False when a catch
    would be a back pass.
    """
    side = player.side
    if hands:
        catchable, direction = catch_direction(player, ball, params)
        if catchable:
            return catch_command(direction)
    if others > 0 and min(side * ball.x, side * x) < -0.5 * PENALTY_AREA_X:
        reach = params.catchable_area_l if hands else kick_reach(player, params) - SLACK
        meeting = meet_ball(player, ball, reach, 1, min(others + 2, HORIZON), params)
        first = meeting.cycles < others and in_own_area(side, meeting.x, meeting.y, -3.0)
        shot = heads_into_goal(ball, ball.vx, ball.vy, -side, 1.0, params) and (
            meeting.cycles <= others or -side * x > HALF_LENGTH - DEPTH
        )
        if first or shot:
            facing = heading(ball.x - player.x, ball.y - player.y)
            return receive(player, ball, reach, facing, params)
    return guard(player, x, y, params)
