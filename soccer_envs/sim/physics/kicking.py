"""Kick. It adds to the ball's acceleration, which movement then caps."""

from soccer_envs.sim.geometry import Point, clamp, distance, polar, speed
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, disc
from soccer_envs.sim.world import Ball, Player, bearing, can_kick, type_of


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
def strike(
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
    strike(ball, force, angle, rand, 0.5 + awkward, params, noise)
    return True
