"""How the ball and the players move in one cycle: speed limits, noise and decay."""

from soccer_envs.sim.geometry import length, shorten
from soccer_envs.sim.hints import rarely
from soccer_envs.sim.jit import inline
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.posts import travel_by_post
from soccer_envs.sim.physics.turning import finish_turn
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
        travel_by_post(thing, radius, params)
        vx, vy = thing.vx, thing.vy
    else:
        thing.x += vx
        thing.y += vy
    thing.vx, thing.vy = decay * vx, decay * vy
