"""What a `see` message lists: the flags, ball, players and lines in view, and what is felt."""

import math

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import in_frame, length, polar, quantize, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.vision.eyes import Eyes, Gaze
from soccer_envs.sim.vision.landmarks import FLAG_X, FLAG_Y, FLAGS, LINE_OFFSET, LINES
from soccer_envs.sim.vision.quantisation import measure, on_log_scale
from soccer_envs.sim.vision.senses import (
    DISTANCE_STEP,
    MOST_LINES,
    Detail,
    SeenPlayer,
    Senses,
    Sighting,
    half_angle,
)
from soccer_envs.sim.world import Player, World

SIGHT_RANGE = 2.0 * math.hypot(HALF_LENGTH, HALF_WIDTH)


@jit
def see(world: World, seat: int, eyes: Eyes, params: Params, out: Senses) -> None:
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
            measure(flag, x, y, -me.vx, -me.vy, True, gaze, eyes, params)
            flag.index = 0 if flag.detail == Detail.CLOSE else index
            out.landmark_count += 1

    x, y = ball.x - me.x, ball.y - me.y
    if _notice(out.ball, x, y, gaze, params):
        measure(out.ball, x, y, ball.vx - me.vx, ball.vy - me.vy, False, gaze, eyes, params)

    for index in range(len(world.players)):
        other, seen = world.players[index], out.players[out.player_count]
        x, y = other.x - me.x, other.y - me.y
        if index != seat and other.active and _notice(seen, x, y, gaze, params):
            measure(seen, x, y, other.vx - me.vx, other.vy - me.vy, False, gaze, eyes, params)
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
            line.distance = quantize(on_log_scale(distance, params.quantize_step_l), DISTANCE_STEP)
            normal = wrap(90.0 * index - face + (0.0 if gap >= 0.0 else 180.0))
            line.direction = round(normal - 90.0 if normal > 0.0 else normal + 90.0)
            out.line_count += 1
