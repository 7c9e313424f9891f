"""Tackle: a lunge at the ball that succeeds by chance, and freezes the player either way."""

from soccer_envs.sim.geometry import Point, clamp, squared_distance
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.kicking import strike
from soccer_envs.sim.random import Stream, chance
from soccer_envs.sim.world import Ball, Player, bearing, in_body_frame, type_of


@inline
def tackle_probability(player: Player, ball: Point, exponent: float, params: Params) -> float:
    """The chance of a tackle, with `exponent` either tackle_exponent or foul_exponent."""
    farthest = max(params.tackle_dist, params.tackle_back_dist)
    if squared_distance(player, ball) >= farthest**2 + params.tackle_width**2:
        return 0.0
    return _probability_near(player, ball, exponent, params)


@jit
def _probability_near(player: Player, ball: Point, exponent: float, params: Params) -> float:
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
    strike(ball, force, player.body + direction, rand, 0.5 + 0.5 * probability, params, noise)
    return True
