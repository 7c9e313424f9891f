"""Fills a player's senses from the true world, as rcssserver 19 does."""

import math

from soccer_envs.sim.geometry import heading, quantize, speed, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.vision.eyes import Eyes
from soccer_envs.sim.vision.senses import Senses, clear_sight, roster_place
from soccer_envs.sim.vision.view_cone import see
from soccer_envs.sim.world import Player, World


@jit
def sense(world: World, seat: int, eyes: Eyes, params: Params, out: Senses) -> None:
    """Write what `seat` is told after a cycle. Call it once a cycle: it times the sights."""
    me = world.players[seat]
    hear_referee(world, out)
    _feel_body(me, out)
    clear_sight(out)
    eyes.waited += 1
    if eyes.waited >= me.view_width:
        eyes.waited = 0
        see(world, seat, eyes, params, out)


@jit
def hear_referee(world: World, out: Senses) -> None:
    out.time, out.mode, out.mode_side = world.time, world.mode, world.mode_side
    out.left_score, out.right_score = world.left_score, world.right_score
    for seat in range(len(world.players)):
        player = world.players[seat]
        out.absent[roster_place(player.side, player.unum)] = not player.active


@jit
def _feel_body(me: Player, out: Senses) -> None:
    out.view_width, out.tackle, out.charged = me.view_width, me.tackle, me.charged
    out.stamina, out.effort, out.capacity = me.stamina, me.effort, me.capacity
    out.speed = quantize(speed(me), 0.01)
    out.speed_direction = math.trunc(wrap(heading(me.vx, me.vy) - me.body - me.neck))
    out.neck = math.trunc(me.neck)
    out.hit_ball, out.hit_player, out.hit_post = me.hit_ball, me.hit_player, me.hit_post
