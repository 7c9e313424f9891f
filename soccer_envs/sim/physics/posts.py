"""Goal posts. Unlike other collisions, these are looked for along the whole path."""

import math

from soccer_envs.sim.geometry import Point, length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import POST_RADIUS, POST_X
from soccer_envs.sim.world import Body

AT_REST = 1e-100  # A speed decays for ever. Far below this, its square underflows.


@jit
def nearest_post(point: Point, params: Params) -> tuple[float, float]:
    post_y = 0.5 * params.goal_width + POST_RADIUS
    return math.copysign(POST_X, point.x), math.copysign(post_y, point.y)


@jit
def travel_by_post(thing: Body, radius: float, params: Params) -> None:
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
    if approach > AT_REST and discriminant > 0.0:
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
