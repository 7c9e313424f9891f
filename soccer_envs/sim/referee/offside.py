"""Offside. Each touch marks those beyond the line, and a marked player must leave the ball be."""

from soccer_envs.sim.geometry import clamp, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import is_stopped, waives_offside
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import GOAL_AREA_X, GOAL_AREA_Y, HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.referee.clearing_players import (
    keep_near_pitch,
    push_out_of_circle,
    to_nearest_edge,
)
from soccer_envs.sim.referee.placing_ball import on_side_of
from soccer_envs.sim.referee.restarts import stop_play
from soccer_envs.sim.world import Mode, World, put

SPOT_CLEARANCE = 2.5


@jit
def offside_line(world: World, side: int) -> float:
    """The x beyond which players of `side` would be marked by a touch now."""
    last = second_last = 0.0
    for seat in range(len(world.players)):
        player = world.players[seat]
        if player.side != side and player.active:
            depth = side * player.x
            second_last = max(second_last, min(last, depth))
            last = max(last, depth)
    return side * max(second_last, side * world.ball.x)


@jit
def is_marked_offside(world: World, seat: int) -> bool:
    return (world.referee.marks >> seat) & 1 == 1


@jit
def note_offside_touch(world: World, seat: int, force: float, params: Params) -> None:
    referee, side, mode = world.referee, world.players[seat].side, world.mode
    # In a wait, the one touch with any force is a tackle after a catch fault, which restarts play.
    if not params.use_offside or (is_stopped(mode) and force == 0.0):
        return
    if referee.just_marked:  # With two touches at once, nobody knows whose ball it is.
        referee.marks = referee.marks_side = 0
        return
    referee.just_marked = True
    if force > 0.0:
        referee.marks_side = side
    if is_marked_offside(world, seat):
        _call_offside(world, seat, params)
        return

    referee.marks = 0
    if waives_offside(mode):
        return
    referee.offside_x = offside_line(world, side)
    for other in range(len(world.players)):
        mate = world.players[other]
        beyond = side * mate.x > side * referee.offside_x
        if beyond and mate.side == side and mate.active and other != seat:
            referee.marks |= 1 << other
            mate.marked_y = mate.y


@jit
def note_offside_attempt(world: World, seat: int, params: Params) -> None:
    """A kick or tackle in vain is an offence too, near enough to the ball."""
    near = squared_distance(world.players[seat], world.ball) < params.offside_active_area_size**2
    if near and is_marked_offside(world, seat):
        _call_offside(world, seat, params)


@jit
def _call_offside(world: World, seat: int, params: Params) -> None:
    referee = world.referee
    if referee.marks_side == 0:
        return
    x = referee.offside_x
    y = referee.offside_y = world.players[seat].marked_y
    if abs(x) > HALF_LENGTH or (abs(x) >= GOAL_AREA_X and abs(y) <= GOAL_AREA_Y):
        put(world.ball, on_side_of(x, GOAL_AREA_X), on_side_of(y, GOAL_AREA_Y))
    else:
        limit_x, limit_y = HALF_LENGTH - params.ckick_margin, HALF_WIDTH - params.ckick_margin
        put(world.ball, x, y)
        if abs(x) > limit_x or abs(y) > limit_y:
            to_nearest_edge(world.ball, -limit_x, limit_x, limit_y)
    stop_play(world, Mode.OFFSIDE, referee.marks_side)
    keep_near_pitch(world)


@jit
def send_offenders_back(world: World, params: Params) -> None:
    """During the wait, keep the offending side on the pitch and behind the spot."""
    side, x, y = world.mode_side, world.referee.offside_x, world.referee.offside_y
    spot = side * x
    for seat in range(len(world.players)):
        player = world.players[seat]
        if player.side != side or not player.active:
            continue
        push_out_of_circle(player, x, y, SPOT_CLEARANCE)
        depth = side * player.x
        if not -HALF_LENGTH <= depth <= spot or abs(player.y) > HALF_WIDTH:
            nearest = spot if abs(depth - spot) < abs(depth + HALF_LENGTH) else -HALF_LENGTH
            player.x = side * (nearest - params.offside_kick_margin)
            player.y = clamp(player.y, -HALF_WIDTH, HALF_WIDTH)
