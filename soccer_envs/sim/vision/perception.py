"""Fills a player's senses from the true world, as rcssserver 19 does."""

import math
from typing import NamedTuple

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import (
    DEGREES,
    heading,
    in_frame,
    length,
    polar,
    quantize,
    speed,
    unit,
    wrap,
)
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.random import Stream, random_angle, uniform
from soccer_envs.sim.records import Count, Record, Size
from soccer_envs.sim.vision.landmarks import FLAG_X, FLAG_Y, FLAGS, LINE_OFFSET, LINES
from soccer_envs.sim.vision.senses import (
    DIRECTION_CHANGE_STEP,
    DISTANCE_CHANGE_STEP,
    DISTANCE_STEP,
    MOST_LINES,
    Detail,
    SeenPlayer,
    Senses,
    Sighting,
    clear_sight,
    half_angle,
    roster_place,
)
from soccer_envs.sim.world import Player, World

SIGHT_RANGE = 2.0 * math.hypot(HALF_LENGTH, HALF_WIDTH)
ALL_DETAILS_WITHIN = 20.0
NO_DETAILS_BEYOND = 40.0
OBJECT_NOISE_RATE = 0.0125
FLAG_NOISE_RATE = 0.00125


class Eyes(Record):
    """What the server keeps about one player's sight."""

    noise: Stream
    waited: Count  # Cycles since the latest sight.
    focus_distance: Size
    focus_direction: float
    gaussian: bool  # After `(gaussian_see)`, distances are noisy instead of quantised.


class Gaze(NamedTuple):
    """A view cone's axis, and the cosine of its half angle. The focus is in the cone's frame."""

    axis_x: float
    axis_y: float
    edge: float
    focus_ahead: float
    focus_across: float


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
        _see(world, seat, eyes, params, out)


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


@jit
def _see(world: World, seat: int, eyes: Eyes, params: Params, out: Senses) -> None:
    me, ball = world.players[seat], world.ball
    face = me.body + me.neck
    axis_x, axis_y = unit(face)
    focus_ahead, focus_across = polar(eyes.focus_distance, eyes.focus_direction)
    gaze = Gaze(axis_x, axis_y, unit(half_angle(me.view_width))[0], focus_ahead, focus_across)
    out.sees = True

    for index in range(FLAGS):
        flag = out.landmarks[out.landmark_count]
        x, y = FLAG_X[index] - me.x, FLAG_Y[index] - me.y
        if _notice(flag, x, y, gaze, params):
            _measure(flag, x, y, -me.vx, -me.vy, True, gaze, eyes, params)
            flag.index = 0 if flag.detail == Detail.CLOSE else index
            out.landmark_count += 1

    x, y = ball.x - me.x, ball.y - me.y
    if _notice(out.ball, x, y, gaze, params):
        _measure(out.ball, x, y, ball.vx - me.vx, ball.vy - me.vy, False, gaze, eyes, params)

    for index in range(len(world.players)):
        other, seen = world.players[index], out.players[out.player_count]
        x, y = other.x - me.x, other.y - me.y
        if index != seat and other.active and _notice(seen, x, y, gaze, params):
            _measure(seen, x, y, other.vx - me.vx, other.vy - me.vy, False, gaze, eyes, params)
            _describe(seen, other, face)
            out.player_count += 1

    _see_lines(me, face, params, out)


@jit
def _notice(out: Sighting, x: float, y: float, gaze: Gaze, params: Params) -> bool:
    """Whether something at (x, y) from the player is in view or close enough to be felt."""
    distance = length(x, y)
    if x * gaze.axis_x + y * gaze.axis_y > gaze.edge * distance and distance < SIGHT_RANGE:
        out.detail = Detail.PLAIN
    elif distance <= params.visible_distance:
        out.detail = Detail.CLOSE
    else:
        return False
    return True


@inline
def _measure(
    out: Sighting,
    x: float,
    y: float,
    vx: float,
    vy: float,
    is_flag: bool,
    gaze: Gaze,
    eyes: Eyes,
    params: Params,
) -> None:
    """Report a position and a velocity, both relative to the player's."""
    ahead, across = in_frame(x, y, gaze.axis_x, gaze.axis_y)
    distance = from_focus = length(x, y)
    if eyes.focus_distance > 0.0:
        from_focus = length(ahead - gaze.focus_ahead, across - gaze.focus_across)
    if eyes.gaussian:
        rate = FLAG_NOISE_RATE if is_flag else OBJECT_NOISE_RATE
        out.distance = max(0.0, distance + rate * (distance + from_focus) * _normal(eyes.noise))
    else:
        step = params.quantize_step_l if is_flag else params.quantize_step
        rounded = _on_log_scale(distance, step)
        if eyes.focus_distance > 0.0:
            rounded = 0.5 * (distance + rounded + _on_log_scale(from_focus, step) - from_focus)
        out.distance = quantize(max(0.0, rounded), DISTANCE_STEP)
    out.direction = round(heading(ahead, across))

    out.distance_change = out.direction_change = 0.0
    if out.detail == Detail.PLAIN and _shows_details(out.distance, eyes.noise):
        out.detail = Detail.FULL
        away, sideways = in_frame(vx, vy, x / (distance * distance), y / (distance * distance))
        out.direction_change = quantize(DEGREES * sideways, DIRECTION_CHANGE_STEP)
        if eyes.gaussian:
            out.distance_change = quantize(out.distance * away, 0.01)
        else:
            out.distance_change = out.distance * quantize(away, DISTANCE_CHANGE_STEP)


@jit
def _shows_details(reported_distance: float, noise: Stream) -> bool:
    return reported_distance <= uniform(noise, ALL_DETAILS_WITHIN, NO_DETAILS_BEYOND)


@jit
def _on_log_scale(distance: float, step: float) -> float:
    return math.exp(quantize(math.log(distance + 1e-10), step))


@jit
def _normal(noise: Stream) -> float:
    radius = math.sqrt(-2.0 * math.log(1.0 - uniform(noise, 0.0, 1.0)))
    return polar(radius, random_angle(noise))[0]


@jit
def _describe(seen: SeenPlayer, other: Player, face: float) -> None:
    named, full = seen.detail != Detail.CLOSE, seen.detail == Detail.FULL
    seen.side = other.side if named else 0
    seen.tackling = named and other.tackle > 0
    seen.kicked = named and other.tackle == 0 and other.did == Kind.KICK
    seen.unum, seen.goalie = other.unum if full else 0, full and other.goalie
    seen.body = round(wrap(other.body - face)) if full else 0
    seen.head = round(wrap(other.body + other.neck - face)) if full else 0


@jit
def _see_lines(me: Player, face: float, params: Params, out: Senses) -> None:
    """Report each boundary line that the centre of the gaze crosses."""
    for index in range(LINES):
        normal_x, normal_y = unit(90.0 * index)
        outward, lateral = in_frame(me.x, me.y, normal_x, normal_y)
        closing, drift = unit(face - 90.0 * index)
        gap = LINE_OFFSET[index] - outward
        if closing == 0.0 or (gap >= 0.0) != (closing > 0.0) or out.line_count == MOST_LINES:
            continue
        distance = gap / closing
        if abs(lateral + distance * drift) <= LINE_OFFSET[(index + 1) % LINES]:
            line = out.lines[out.line_count]
            line.index, line.detail = index, Detail.PLAIN
            line.distance = quantize(_on_log_scale(distance, params.quantize_step_l), DISTANCE_STEP)
            normal = wrap(90.0 * index - face + (0.0 if gap >= 0.0 else 180.0))
            line.direction = round(normal - 90.0 if normal > 0.0 else normal + 90.0)
            out.line_count += 1
