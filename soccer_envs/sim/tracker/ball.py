"""The ball, by a Kalman filter on its position and velocity.

A sighting is some six times finer across the line of sight than along it, and a ball felt behind
the player comes without a velocity. The full covariance makes the most of both.
"""

import math

from soccer_envs.sim.geometry import (
    RADIANS,
    clamp,
    distance,
    in_frame,
    length,
    shorten,
    speed,
    squared_distance,
    unit,
)
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.collisions import REBOUND
from soccer_envs.sim.physics.movement import move_ball
from soccer_envs.sim.pitch import GOAL_AREA_X, GOAL_AREA_Y, HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.tracker.belief import (
    DIRECTION_VARIANCE,
    FADING,
    ROUNDING,
    UNKNOWN,
    Belief,
    distance_variance,
    older,
)
from soccer_envs.sim.tracker.field_of_view import cone_of, rule_out
from soccer_envs.sim.vision.senses import (
    DIRECTION_CHANGE_STEP,
    DISTANCE_CHANGE_STEP,
    Detail,
    Sighting,
)
from soccer_envs.sim.world import Mode, Player, kick_reach, put, type_of

Vector = tuple[float, float, float, float]  # Over x, y, vx and vy.

KICK_VARIANCE = 1.5**2  # Of a kick that has evidently happened.
RIVAL_VARIANCE = 0.2**2  # Of the kick that another player within reach may have made.
OWN_KICK_ERROR = 0.04  # As a share of its force.
DRIFT_VARIANCE = 0.01**2  # The player's own position shifts as it is corrected.
OWN_SPEED_VARIANCE = 0.004**2
SURPRISE = 12.0  # In variances.
VIEW_MARGIN = 0.3
REACH_DOUBT = 0.5
MOST_DOUBT = 2.0**2  # A player whose place is vaguer than this could be anywhere.


@jit
def roll(belief: Belief, seat: int, params: Params, quiet: Params) -> None:
    """Move the ball through a cycle, with the player's own kick if it made one."""
    ball, covariance, decay = belief.world.ball, belief.ball_covariance, params.ball_decay
    variance = OWN_KICK_ERROR**2 * (ball.ax**2 + ball.ay**2)
    if is_contested(belief, seat, params):
        variance += RIVAL_VARIANCE
    move_ball(ball, quiet, belief.world.noise)
    variance += (params.ball_rand * speed(ball) / decay) ** 2 / 6.0

    for index in range(8):
        covariance[index] += covariance[index + 8]
        covariance[index + 8] *= decay
    for index in range(8):
        at = 4 * (index // 2) + index % 2
        covariance[at] += covariance[at + 2]
        covariance[at + 2] *= decay
    _loosen(belief, DRIFT_VARIANCE, variance, decay)
    belief.ball_age = older(belief.ball_age)
    ball.confidence *= FADING


@jit
def is_contested(belief: Belief, seat: int, params: Params) -> bool:
    """Whether another player is, for all that this one knows, close enough to kick."""
    world = belief.world
    reach = kick_reach(world.players[seat], params) + REACH_DOUBT
    for index in range(len(world.players)):
        other, doubt = world.players[index], min(belief.tracks[index].variance, MOST_DOUBT)
        near = squared_distance(other, world.ball) < reach * reach + 4.0 * doubt
        if near and index != seat and other.active:
            return True
    return False


@jit
def _loosen(belief: Belief, position: float, push: float, decay: float) -> None:
    """Add the variances of a shift, and of a push during the latest cycle."""
    covariance = belief.ball_covariance
    for axis in range(2):
        covariance[5 * axis] += position + push
        covariance[5 * axis + 2] += push * decay
        covariance[5 * axis + 8] += push * decay
        covariance[5 * axis + 10] += push * decay * decay


@jit
def restart(belief: Belief, position_variance: float, speed_variance: float) -> None:
    for index in range(16):
        belief.ball_covariance[index] = 0.0
    for axis in range(2):
        belief.ball_covariance[5 * axis] = position_variance
        belief.ball_covariance[5 * axis + 10] = speed_variance


@jit
def bounce_off(belief: Belief, me: Player, params: Params) -> None:
    """The player felt the ball hit it, so the two now touch."""
    ball = belief.world.ball
    gap = max(distance(me, ball), 1e-6)
    touching = (type_of(me, params).player_size + params.ball_size) / gap
    x, y = (ball.x - me.x) * touching, (ball.y - me.y) * touching
    ball.x, ball.y, ball.vx, ball.vy = me.x + x, me.y + y, REBOUND * ball.vx, REBOUND * ball.vy
    restart(belief, 0.1**2, 0.02**2)


@jit
def place_for_restart(belief: Belief, params: Params) -> None:
    """The referee has just stopped play: put the ball where the rules have it."""
    ball, mode = belief.world.ball, belief.world.mode
    x, y = clamp(ball.x, -HALF_LENGTH, HALF_LENGTH), clamp(ball.y, -HALF_WIDTH, HALF_WIDTH)
    if mode == Mode.KICK_OFF or mode == Mode.BEFORE_KICK_OFF:
        x = y = 0.0
    elif mode == Mode.KICK_IN:
        y = math.copysign(HALF_WIDTH, y)
    elif mode == Mode.CORNER_KICK:
        x = belief.world.mode_side * (HALF_LENGTH - params.ckick_margin)
        y = math.copysign(HALF_WIDTH - params.ckick_margin, y)
    elif mode == Mode.GOAL_KICK:
        x, y = -belief.world.mode_side * GOAL_AREA_X, math.copysign(GOAL_AREA_Y, y)
    put(ball, x, y)
    restart(belief, 1.0, 0.0)


@jit
def take_in_ball(belief: Belief, me: Player, seen: Sighting, params: Params) -> None:
    """Correct the ball by a sight, in which it may be missing."""
    ball = belief.world.ball
    if seen.detail == Detail.UNSEEN:
        if rule_out(ball, me, cone_of(me), VIEW_MARGIN, params):
            ball.confidence = 0.0
            restart(belief, UNKNOWN, 0.0)
        return

    ray_x, ray_y = unit(me.body + me.neck + seen.direction)
    angle_variance = DIRECTION_VARIANCE + RADIANS**2 * belief.face_variance
    along_variance = distance_variance(seen.distance, params.quantize_step)
    across_variance = angle_variance * (seen.distance**2 + 1.0)
    _allow_for_a_kick(belief, me, seen, ray_x, ray_y, along_variance, across_variance, params)
    along, _ = in_frame(ball.x - me.x, ball.y - me.y, ray_x, ray_y)
    _correct(belief, (ray_x, ray_y, 0.0, 0.0), seen.distance - along, along_variance)
    _, across = in_frame(ball.x - me.x, ball.y - me.y, ray_x, ray_y)
    _correct(belief, (-ray_y, ray_x, 0.0, 0.0), -across, across_variance)
    if seen.detail == Detail.FULL and seen.distance > 0.0:
        _take_in_changes(belief, me, seen, ray_x, ray_y, angle_variance)
    ball.vx, ball.vy = shorten(ball.vx, ball.vy, params.ball_speed_max)
    belief.ball_age, ball.confidence = 0, 1.0


@jit
def _allow_for_a_kick(
    belief: Belief,
    me: Player,
    seen: Sighting,
    ray_x: float,
    ray_y: float,
    along_variance: float,
    across_variance: float,
    params: Params,
) -> None:
    """If the sighting is too far from the belief, something touched the ball in between."""
    ball, covariance = belief.world.ball, belief.ball_covariance
    along, across = in_frame(ball.x - me.x, ball.y - me.y, ray_x, ray_y)
    along -= seen.distance
    surprise = along**2 / (along_variance + _spread(belief, (ray_x, ray_y, 0.0, 0.0)))
    surprise += across**2 / (across_variance + _spread(belief, (-ray_y, ray_x, 0.0, 0.0)))
    if seen.detail == Detail.FULL:
        away, sideways = in_frame(ball.vx - me.vx, ball.vy - me.vy, ray_x, ray_y)
        turning = RADIANS * seen.direction_change * seen.distance
        doubt = 0.5 * (covariance[10] + covariance[15]) + OWN_SPEED_VARIANCE
        doubt += along_variance * (away**2 + sideways**2) / (seen.distance**2 + 0.01)
        surprise += (turning - sideways) ** 2 / doubt
        doubt += ROUNDING * (DISTANCE_CHANGE_STEP * seen.distance) ** 2
        surprise += (seen.distance_change - away) ** 2 / doubt

    unseen_travel = 2.0 * params.ball_speed_max * belief.ball_age
    if ball.confidence == 0.0 or length(along, across) > unseen_travel + 0.1 * seen.distance:
        ball.vx = ball.vy = 0.0
        restart(belief, UNKNOWN, KICK_VARIANCE)
    elif surprise > SURPRISE:
        # The touch may have come in any unseen cycle, or have been a collision, which also shifts.
        shift = 0.1**2 + KICK_VARIANCE * (belief.ball_age - 1.0) ** 2
        _loosen(belief, shift, KICK_VARIANCE, params.ball_decay)


@jit
def _take_in_changes(
    belief: Belief, me: Player, seen: Sighting, ray_x: float, ray_y: float, angle_variance: float
) -> None:
    """Both changes are speeds divided by the true distance, so they tell of that too."""
    ball = belief.world.ball
    growth, turning = seen.distance_change / seen.distance, RADIANS * seen.direction_change
    blur = angle_variance * (growth**2 + turning**2)
    for rate, step, x, y in (
        (turning, RADIANS * DIRECTION_CHANGE_STEP, -ray_y, ray_x),
        (growth, DISTANCE_CHANGE_STEP, ray_x, ray_y),
    ):
        along, _ = in_frame(ball.x - me.x, ball.y - me.y, ray_x, ray_y)
        error = rate * along - (ball.vx - me.vx) * x - (ball.vy - me.vy) * y
        variance = (ROUNDING * step**2 + blur) * along**2 + OWN_SPEED_VARIANCE
        _correct(belief, (-rate * ray_x, -rate * ray_y, x, y), error, variance)


@jit
def _row_times(belief: Belief, row: int, vector: Vector) -> float:
    total = 0.0
    for column in range(4):
        total += belief.ball_covariance[4 * row + column] * vector[column]
    return total


@jit
def _spread(belief: Belief, vector: Vector) -> float:
    """The variance of the state's dot product with `vector`."""
    total = 0.0
    for row in range(4):
        total += vector[row] * _row_times(belief, row, vector)
    return total


@jit
def _correct(belief: Belief, vector: Vector, error: float, variance: float) -> None:
    """Take in that the state's dot product with `vector` was measured `error` above the belief."""
    ball = belief.world.ball
    pull = (
        _row_times(belief, 0, vector),
        _row_times(belief, 1, vector),
        _row_times(belief, 2, vector),
        _row_times(belief, 3, vector),
    )
    weight = 1.0 / (variance + _spread(belief, vector))
    ball.x += pull[0] * weight * error
    ball.y += pull[1] * weight * error
    ball.vx += pull[2] * weight * error
    ball.vy += pull[3] * weight * error
    for row in range(4):
        for column in range(4):
            belief.ball_covariance[4 * row + column] -= pull[row] * pull[column] * weight
