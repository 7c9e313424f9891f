"""Kick and tackle. Both add to the ball's acceleration, which movement then caps."""

from soccer_envs.sim.geometry import Point, clamp, distance, polar, speed, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, chance, disc
from soccer_envs.sim.world import Ball, Player, bearing, can_kick, in_body_frame, type_of


@jit
def awkwardness(player: Player, ball: Point, params: Params) -> float:
    """From 0 for a ball at the player's toes to 0.5 for one far behind it."""
    kind = type_of(player, params)
    gap = (distance(player, ball) - kind.player_size - params.ball_size) / kind.kickable_margin
    return 0.25 * (abs(bearing(player, ball)) * (1.0 / 180.0) + gap)


@jit
def kick_rate(player: Player, ball: Point, params: Params) -> float:
    """The acceleration that one unit of kick power gives the ball where it lies."""
    return type_of(player, params).kick_power_rate * (1.0 - awkwardness(player, ball, params))


@jit
def _strike(
    ball: Ball,
    force: float,
    angle: float,
    rand: float,
    spread: float,
    params: Params,
    noise: Stream,
) -> None:
    haste = 0.5 + 0.5 * speed(ball) / (params.ball_speed_max * params.ball_decay)
    x, y = polar(force, angle)
    error_x, error_y = disc(noise, rand * (spread + haste))
    ball.ax += x + error_x
    ball.ay += y + error_y


@jit
def kick(
    player: Player, ball: Ball, power: float, direction: float, params: Params, noise: Stream
) -> bool:
    """Kick, and say whether the ball was in reach."""
    if not can_kick(player, ball, params):
        return False
    kind = type_of(player, params)
    power = clamp(power, params.minpower, params.maxpower)
    angle = player.body + clamp(direction, params.minmoment, params.maxmoment)
    awkward = awkwardness(player, ball, params)
    force = power * kind.kick_power_rate * (1.0 - awkward)
    rand = kind.kick_rand * abs(power) / params.maxpower
    _strike(ball, force, angle, rand, 0.5 + awkward, params, noise)
    return True


@jit
def tackle_probability(player: Player, ball: Point, exponent: float, params: Params) -> float:
    """The chance of a tackle, with `exponent` either tackle_exponent or foul_exponent."""
    farthest = max(params.tackle_dist, params.tackle_back_dist)
    if squared_distance(player, ball) >= farthest**2 + params.tackle_width**2:
        return 0.0
    ahead, across = in_body_frame(player, ball)
    reach = params.tackle_dist if ahead > 0.0 else params.tackle_back_dist
    if abs(ahead) >= reach or abs(across) >= params.tackle_width:
        return 0.0
    x, y = abs(ahead) / reach, abs(across) / params.tackle_width
    if exponent == 6.0:  # The default, at a fraction of the cost of a general power.
        return max(0.0, 1.0 - x**6 - y**6)
    return max(0.0, 1.0 - float(x**exponent + y**exponent))


@jit
def tackle(
    player: Player, ball: Ball, direction: float, exponent: float, params: Params, noise: Stream
) -> bool:
    """Tackle, and say whether it hit. The player is frozen either way."""
    player.tackle = params.tackle_cycles
    probability = tackle_probability(player, ball, exponent, params)
    if not chance(noise, probability):
        return False
    direction = clamp(direction, params.minmoment, params.maxmoment)
    back = params.max_back_tackle_power
    power = back + (params.max_tackle_power - back) * (1.0 - abs(direction) / 180.0)
    force = params.tackle_power_rate * power * (1.0 - abs(bearing(player, ball)) / 360.0)
    rand = type_of(player, params).kick_rand * params.tackle_rand_factor
    _strike(ball, force, player.body + direction, rand, 0.5 + 0.5 * probability, params, noise)
    return True
