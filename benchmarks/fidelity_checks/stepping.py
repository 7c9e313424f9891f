"""Steps many copies of a world at once, through the functions that make up a task's physics."""

from functools import cache
from inspect import getsource
from typing import Any

import numba
import numpy as np

from fidelity_checks.recording import Records
from soccer_envs.runner.fingerprint import fingerprint
from soccer_envs.sim import jit as machinery
from soccer_envs.sim.geometry import length
from soccer_envs.sim.jit import OPTIONS, jit, renamed
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.cycle import advance, open_cycle, serve
from soccer_envs.sim.physics.posts import nearest_post
from soccer_envs.sim.pitch import POST_RADIUS
from soccer_envs.sim.referee.cycle import advance_refereed, open_refereed_cycle, serve_refereed
from soccer_envs.sim.world import Body, World


def copies(worlds: Records, count: int, rng: np.random.Generator) -> Records:
    """`count` copies of `worlds`, each in turn, with noise of their own."""
    rows = worlds.view(np.uint8).reshape(len(worlds), -1)  # NumPy copies records field by field.
    result = rows[np.arange(count) % len(worlds)].view(worlds.dtype)[:, 0]
    result["noise"]["state"] = rng.integers(2**64, size=count, dtype=np.uint64)
    return result


def step(
    worlds: Records,
    commands: Records,
    params: Params,
    refereed: bool,
    push: float = 0.0,
    moving_params: Params | None = None,
) -> None:
    """One cycle. Unlike a task's, it takes several commands from a player.

    `commands` are by turn and seat, or by world, turn and seat if the worlds' differ.

    For the server's rounding at the posts, a `push` above 0 puts whatever starts inside a post that
    many radii from its centre, and `moving_params` can take the posts away.
    """
    moving = params if moving_params is None else moving_params
    by_world = commands.reshape(-1, *commands.shape[-2:])
    compiled(_step_refereed if refereed else _step)(worlds, by_world, params, push, moving)


def _step(worlds: Records, commands: Records, params: Params, push: float, moving: Params) -> None:
    for index in range(len(worlds)):
        world, turns = worlds[index], commands[min(index, len(commands) - 1)]
        open_cycle(world)
        for turn in range(len(turns)):
            serve(world, turns[turn], params)
        _push_off_posts(world, push, params)
        advance(world, moving)


def _step_refereed(
    worlds: Records, commands: Records, params: Params, push: float, moving: Params
) -> None:
    for index in range(len(worlds)):
        world, turns = worlds[index], commands[min(index, len(commands) - 1)]
        from_x, from_y = world.ball.x, world.ball.y
        open_refereed_cycle(world)
        for turn in range(len(turns)):
            serve_refereed(world, turns[turn], params)
        _push_off_posts(world, push, params)
        advance_refereed(world, from_x, from_y, moving)


@jit
def _push_off_posts(world: World, push: float, params: Params) -> None:
    if push > 0.0:
        _push_off_post(world.ball, params.ball_size, push, params)
        for seat in range(len(world.players)):
            _push_off_post(world.players[seat], params.player_size, push, params)


@jit
def _push_off_post(thing: Body, size: float, push: float, params: Params) -> None:
    post_x, post_y = nearest_post(thing, params)
    gap, radius = length(thing.x - post_x, thing.y - post_y), POST_RADIUS + size
    if 0.0 < gap < radius:
        x, y = (thing.x - post_x) / gap, (thing.y - post_y) / gap
        thing.x, thing.y = post_x + push * radius * x, post_y + push * radius * y
        speed, accel = 2.0 * (thing.vx * x + thing.vy * y), 2.0 * (thing.ax * x + thing.ay * y)
        thing.vx, thing.vy = thing.vx - speed * x, thing.vy - speed * y
        thing.ax, thing.ay = thing.ax - accel * x, thing.ay - accel * y
        thing.hit_post = True


@cache
def compiled(function: Any) -> Any:
    """A kernel that is kept on disk under a digest of all that it reaches."""
    digest = fingerprint(function, getsource(machinery), numba.config.BOUNDSCHECK)
    name = f"{function.__name__}_{digest}"
    return numba.njit(cache=True, **OPTIONS)(renamed(function, name, function.__globals__))
