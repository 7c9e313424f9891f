"""The goalie's catch. What becomes of a caught ball is for the referee to say."""

from soccer_envs.sim.geometry import Point, clamp, distance, in_frame, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, chance
from soccer_envs.sim.world import Ball, Player, bearing, type_of


@jit
def _catch_axis(goalie: Player, direction: float, params: Params) -> tuple[float, float]:
    return unit(goalie.body + clamp(direction, params.min_catch_angle, params.max_catch_angle))


@jit
def catch_probability(goalie: Player, ball: Point, direction: float, params: Params) -> float:
    """The chance of a catch in `direction`: sure up to one length, then falling to 0 at another."""
    axis_x, axis_y = _catch_axis(goalie, direction, params)
    ahead, across = in_frame(ball.x - goalie.x, ball.y - goalie.y, axis_x, axis_y)
    longest = params.catchable_area_l * type_of(goalie, params).catchable_area_l_stretch
    sure = 2.0 * params.catchable_area_l - longest
    if not 0.0 <= ahead <= longest or abs(across) > 0.5 * params.catchable_area_w:
        return 0.0
    share = 1.0 if ahead <= sure else (longest - ahead) / (longest - sure)
    return params.catch_probability * share


@jit
def catch(
    goalie: Player, ball: Ball, direction: float, params: Params, noise: Stream
) -> tuple[bool, bool]:
    """Try to catch. Say whether the ball was in reach, and whether it was caught."""
    goalie.catch_ban = params.catch_ban_cycle
    probability = catch_probability(goalie, ball, direction, params)
    if probability <= 0.0:
        return False, False
    if not chance(noise, probability):
        axis_x, axis_y = _catch_axis(goalie, direction, params)
        rebound = -2.0 * (ball.vx * axis_x + ball.vy * axis_y)
        ball.ax += rebound * axis_x
        ball.ay += rebound * axis_y
        return True, False

    arms = type_of(goalie, params).player_size + params.ball_size
    jump = 1.0 - arms / max(distance(goalie, ball), 1e-10)
    goalie.pending_turn = bearing(goalie, ball)
    goalie.x += jump * (ball.x - goalie.x)
    goalie.y += jump * (ball.y - goalie.y)
    goalie.vx = goalie.vy = 0.0
    return True, True
