"""How the ball and the players move in one cycle, posts included."""

import math

from soccer_envs.sim.geometry import Point, length, shorten, wrap
from soccer_envs.sim.hints import rarely
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import POST_RADIUS, POST_X
from soccer_envs.sim.random import Stream, disc
from soccer_envs.sim.world import Ball, Body, Player, type_of


@inline
def move_ball(ball: Ball, params: Params, noise: Stream) -> None:
    vx, vy = _accelerated(ball, params.ball_accel_max, params.ball_speed_max)
    _travel(ball, vx, vy, params.ball_size, params.ball_rand, params.ball_decay, params, noise)


@inline
def move_player(player: Player, params: Params, noise: Stream) -> None:
    kind = type_of(player, params)
    finish_turn(player)
    vx, vy = _accelerated(player, params.player_accel_max, kind.player_speed_max)
    _travel(player, vx, vy, kind.player_size, params.player_rand, kind.player_decay, params, noise)


@jit
def finish_turn(player: Player) -> None:
    player.body = wrap(player.body + player.pending_turn)
    player.pending_turn = 0.0


@inline
def _accelerated(thing: Body, accel_max: float, speed_max: float) -> tuple[float, float]:
    if thing.ax == 0.0 and thing.ay == 0.0:  # A coasting object is never capped.
        return thing.vx, thing.vy
    ax, ay = shorten(thing.ax, thing.ay, accel_max)
    thing.ax = thing.ay = 0.0
    return shorten(thing.vx + ax, thing.vy + ay, speed_max)


@inline
def _travel(
    thing: Body,
    vx: float,
    vy: float,
    size: float,
    rand: float,
    decay: float,
    params: Params,
    noise: Stream,
) -> None:
    if rand > 0.0 and (vx != 0.0 or vy != 0.0):
        error_x, error_y = disc(noise, rand)
        pace = length(vx, vy)
        vx, vy = vx + pace * error_x, vy + pace * error_y
    radius = POST_RADIUS + size
    if rarely(abs(abs(thing.x) - POST_X) <= abs(vx) + radius):
        thing.vx, thing.vy = vx, vy
        _travel_by_post(thing, radius, params)
        vx, vy = thing.vx, thing.vy
    else:
        thing.x += vx
        thing.y += vy
    thing.vx, thing.vy = decay * vx, decay * vy


@jit
def nearest_post(point: Point, params: Params) -> tuple[float, float]:
    post_y = 0.5 * params.goal_width + POST_RADIUS
    return math.copysign(POST_X, point.x), math.copysign(post_y, point.y)


@jit
def _travel_by_post(thing: Body, radius: float, params: Params) -> None:
    """Follow the velocity for a cycle, bouncing off the nearest post with no loss of speed."""
    post_x, post_y = nearest_post(thing, params)
    x, y = thing.x - post_x, thing.y - post_y
    gap = length(x, y)
    if gap < radius:
        x, y = (x * radius / gap, y * radius / gap) if gap > 0.0 else (radius, 0.0)
        _reflect(thing, x / radius, y / radius)

    left = 1.0
    approach = -(x * thing.vx + y * thing.vy)
    squared_speed = thing.vx * thing.vx + thing.vy * thing.vy
    discriminant = approach * approach - squared_speed * (x * x + y * y - radius * radius)
    if approach > 0.0 and discriminant > 0.0:
        contact = (approach - math.sqrt(discriminant)) / squared_speed
        if contact <= 1.0:
            x, y = x + contact * thing.vx, y + contact * thing.vy
            _reflect(thing, x / radius, y / radius)
            left -= contact
    thing.x, thing.y = post_x + x + left * thing.vx, post_y + y + left * thing.vy


@jit
def _reflect(thing: Body, normal_x: float, normal_y: float) -> None:
    radial = 2.0 * (thing.vx * normal_x + thing.vy * normal_y)
    thing.vx -= radial * normal_x
    thing.vy -= radial * normal_y
    thing.hit_post = True
