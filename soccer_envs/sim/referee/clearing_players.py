"""Moving players away from the ball, out of the penalty area and back to the pitch."""

import math

from soccer_envs.sim.geometry import Point, clamp, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.collisions import collide
from soccer_envs.sim.pitch import (
    CENTRE_CIRCLE,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    in_penalty_area,
)
from soccer_envs.sim.world import Ball, Mode, Player, World, type_of

LIMIT_X = HALF_LENGTH + MARGIN
LIMIT_Y = HALF_WIDTH + MARGIN
SHORT_CLEARANCE = HALF_LENGTH - GOAL_AREA_X
SLACK = 1e-5
MAX_ROUNDS = 10


@jit
def keep_near_pitch(world: World) -> None:
    for seat in range(len(world.players)):
        player = world.players[seat]
        if abs(player.x) > LIMIT_X or abs(player.y) > LIMIT_Y:
            to_nearest_edge(player, -LIMIT_X, LIMIT_X, LIMIT_Y)


@jit
def to_nearest_edge(thing: Point, low_x: float, high_x: float, half_width: float) -> None:
    """Onto the outline of a box that is symmetric in y, from inside or from outside."""
    to_low, to_high = abs(thing.x - low_x), abs(thing.x - high_x)
    if min(to_low, to_high) < abs(abs(thing.y) - half_width):
        thing.x = low_x if to_low < to_high else high_x
        thing.y = clamp(thing.y, -half_width, half_width)
    else:
        thing.x = clamp(thing.x, low_x, high_x)
        thing.y = -half_width if thing.y < 0.0 else half_width


@jit
def _scaled(x: float, y: float, radius: float) -> tuple[float, float]:
    if length(x, y) == 0.0:
        x = y = 1.0
    scale = radius / length(x, y)
    return x * scale, y * scale


@jit
def push_out_of_circle(player: Player, x: float, y: float, radius: float) -> None:
    if length(player.x - x, player.y - y) <= radius:
        dx, dy = _scaled(player.x - x, player.y - y, radius)
        player.x, player.y = x + dx, y + dy


@jit
def clear_from_ball(world: World, spared: int, params: Params) -> None:
    """Move everybody but the side `spared` (which may be 0) away from the ball, and stop them."""
    ball, mode = world.ball, world.mode
    foul = mode == Mode.FOUL_CHARGE
    near_goal = mode == Mode.BACK_PASS or (
        foul and in_penalty_area(ball, world.mode_side, params.ball_size)
    )
    clearance = SHORT_CLEARANCE if near_goal else CENTRE_CIRCLE
    line_is_safe = foul or mode == Mode.BACK_PASS or mode == Mode.INDIRECT_FREE_KICK
    for _ in range(MAX_ROUNDS):
        moved = False
        for seat in range(len(world.players)):
            player = world.players[seat]
            radius = clearance + type_of(player, params).player_size
            if player.side == spared or squared_distance(player, ball) > radius * radius:
                continue
            if player.active and not (line_is_safe and abs(player.x) >= HALF_LENGTH):
                player.x, player.y = _cleared_place(player, ball, clearance, radius, line_is_safe)
                player.vx = player.vy = 0.0
                moved = True
        if not moved:
            break
        collide(world, params)


@jit
def _cleared_place(
    player: Player, ball: Ball, clearance: float, radius: float, line_is_safe: bool
) -> tuple[float, float]:
    """Straight away from the ball, unless that is too far off the pitch."""
    dx, dy = _scaled(player.x - ball.x, player.y - ball.y, radius + SLACK)
    in_corner = abs(ball.x) > LIMIT_X - clearance and abs(ball.y) > LIMIT_Y - clearance
    if in_corner and abs(ball.x + dx) > HALF_LENGTH and abs(ball.y + dy) > HALF_WIDTH:
        dx, dy = -dx, -dy
    x, y = ball.x + dx, ball.y + dy
    if line_is_safe and abs(x) > HALF_LENGTH:
        x = math.copysign(HALF_LENGTH, x)
        y = ball.y + dy * (x - ball.x) / dx
    if abs(x) > LIMIT_X:
        x = math.copysign(LIMIT_X, x)
        y = ball.y + math.copysign(_half_chord(radius, LIMIT_X - abs(ball.x)), y - ball.y)
    if abs(y) > LIMIT_Y:
        x = ball.x + math.copysign(_half_chord(radius, LIMIT_Y - abs(ball.y)), x - ball.x)
        y = math.copysign(LIMIT_Y, y)
    if abs(x) > LIMIT_X:
        return 2.0 * ball.x - x, 2.0 * ball.y - y
    return x, y


@jit
def _half_chord(radius: float, offset: float) -> float:
    return math.sqrt(max(0.0, radius * radius - offset * offset)) + SLACK


@jit
def clear_penalty_area(world: World, params: Params) -> None:
    """During a goal kick, put opponents on the area's edge, but never behind the goal line."""
    end = -world.mode_side
    for seat in range(len(world.players)):
        player = world.players[seat]
        size = type_of(player, params).player_size
        if player.active and player.side == end and in_penalty_area(player, -end, size):
            front, back = end * (PENALTY_AREA_X - size), end * (HALF_LENGTH + size)
            to_nearest_edge(player, min(front, back), max(front, back), PENALTY_AREA_Y + size)
            if abs(player.x) >= HALF_LENGTH:
                player.x = front
