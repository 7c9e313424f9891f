"""A player's position and direction, by weighted least squares on flags, a line and its belief."""

from typing import NamedTuple

from soccer_envs.sim.geometry import DEGREES, RADIANS, heading, in_frame, polar, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.tracker.belief import DIRECTION_VARIANCE, UNKNOWN, Belief, distance_variance
from soccer_envs.sim.vision.landmarks import FLAG_X, FLAG_Y, LINE_OFFSET
from soccer_envs.sim.vision.senses import Detail, Mark, Senses


class Pose(NamedTuple):
    x: float
    y: float
    face: float


class Evidence(NamedTuple):
    """The normal equations of a correction to a pose: x, y and the face f in radians."""

    xx: float
    xy: float
    xf: float
    yy: float
    yf: float
    ff: float
    x: float
    y: float
    f: float


@jit
def localise(belief: Belief, seat: int, senses: Senses, params: Params) -> None:
    """Correct the player's believed position and body direction by a sight."""
    me, track = belief.world.players[seat], belief.tracks[seat]
    believed = Pose(me.x, me.y, me.body + me.neck)
    rough = _rough_pose(senses, believed)
    nothing = Evidence(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    evidence = _add_line(_add_flags(nothing, senses, rough, params), senses, rough, params)

    # A belief that the sight contradicts is dropped: the player was moved, or lost a command.
    seen, variance, face_variance = _solve(evidence, rough, believed, UNKNOWN, UNKNOWN)
    if (seen.x - me.x) ** 2 + (seen.y - me.y) ** 2 > 16.0 * (variance + track.variance):
        track.variance = UNKNOWN
    if wrap(seen.face - believed.face) ** 2 > 16.0 * (face_variance + belief.face_variance):
        belief.face_variance = UNKNOWN
    pose, track.variance, belief.face_variance = _solve(
        evidence, rough, believed, track.variance, belief.face_variance
    )
    me.x, me.y, me.body = pose.x, pose.y, wrap(pose.face - me.neck)


@jit
def _rough_pose(senses: Senses, believed: Pose) -> Pose:
    """The rigid motion that best lays the flags as seen on the flags as they stand."""
    count = seen_x = seen_y = true_x = true_y = dot = cross = 0.0
    for index in range(senses.landmark_count):
        flag = senses.landmarks[index]
        if flag.detail != Detail.CLOSE:
            x, y = polar(flag.distance, flag.direction)
            flag_x, flag_y = FLAG_X[flag.index], FLAG_Y[flag.index]
            count += 1.0
            seen_x, seen_y = seen_x + x, seen_y + y
            true_x, true_y = true_x + flag_x, true_y + flag_y
            dot, cross = dot + x * flag_x + y * flag_y, cross + x * flag_y - y * flag_x

    face = believed.face
    if count >= 2.0:
        mean_dot, mean_cross = in_frame(true_x, true_y, seen_x / count, seen_y / count)
        face = heading(dot - mean_dot, cross - mean_cross)
    elif senses.line_count > 0 and _exit_line(senses).direction != 0.0:  # Else it may run any way.
        line = _exit_line(senses)
        face = 90.0 * line.index - line.direction + (90.0 if line.direction > 0.0 else -90.0)
    if count == 0.0:
        return Pose(believed.x, believed.y, face)
    axis_x, axis_y = unit(-face)
    x, y = in_frame(seen_x, seen_y, axis_x, axis_y)
    return Pose((true_x - x) / count, (true_y - y) / count, face)


@jit
def _exit_line(senses: Senses) -> Mark:
    """The line by which the gaze leaves the pitch: of two, the farther."""
    second = senses.line_count > 1 and senses.lines[1].distance > senses.lines[0].distance
    return senses.lines[1 if second else 0]


@jit
def _add_flags(evidence: Evidence, senses: Senses, pose: Pose, params: Params) -> Evidence:
    for index in range(senses.landmark_count):
        flag = senses.landmarks[index]
        if flag.detail != Detail.CLOSE:
            ray_x, ray_y = unit(pose.face + flag.direction)
            x, y = FLAG_X[flag.index] - pose.x, FLAG_Y[flag.index] - pose.y
            along, across = in_frame(x, y, ray_x, ray_y)
            variance = distance_variance(flag.distance, params.quantize_step_l)
            evidence = _add(evidence, ray_x, ray_y, 0.0, along - flag.distance, variance)
            variance = DIRECTION_VARIANCE * (flag.distance**2 + 1.0)
            evidence = _add(evidence, -ray_y, ray_x, flag.distance, across, variance)
    return evidence


@jit
def _add_line(evidence: Evidence, senses: Senses, pose: Pose, params: Params) -> Evidence:
    if senses.line_count == 0:
        return evidence
    line = _exit_line(senses)
    turned = 90.0 * line.index + 90.0 - line.direction - pose.face
    turned = 0.5 * wrap(2.0 * turned)  # A line's direction is known only up to a half turn.
    evidence = _add(evidence, 0.0, 0.0, 1.0, RADIANS * turned, DIRECTION_VARIANCE)

    normal_x, normal_y = unit(90.0 * line.index)
    closing, drift = unit(pose.face - 90.0 * line.index)
    gap = LINE_OFFSET[line.index] - normal_x * pose.x - normal_y * pose.y
    variance = distance_variance(line.distance, params.quantize_step_l)
    lever = -line.distance * drift
    return _add(evidence, normal_x, normal_y, lever, gap - line.distance * closing, variance)


@jit
def _add(e: Evidence, x: float, y: float, f: float, value: float, variance: float) -> Evidence:
    """With the measurement that the correction's dot product with (x, y, f) is `value`."""
    weight = 1.0 / variance
    wx, wy, wf = weight * x, weight * y, weight * f
    return Evidence(
        e.xx + wx * x, e.xy + wx * y, e.xf + wx * f, e.yy + wy * y, e.yf + wy * f, e.ff + wf * f,
        e.x + wx * value, e.y + wy * value, e.f + wf * value,
    )  # fmt: skip


@jit
def _solve(
    e: Evidence, rough: Pose, believed: Pose, variance: float, face_variance: float
) -> tuple[Pose, float, float]:
    """The likeliest pose given the evidence and a belief, and the variances left."""
    e = _add(e, 1.0, 0.0, 0.0, believed.x - rough.x, variance)
    e = _add(e, 0.0, 1.0, 0.0, believed.y - rough.y, variance)
    e = _add(e, 0.0, 0.0, DEGREES, wrap(believed.face - rough.face), face_variance)
    # The inverse of the symmetric matrix, by cofactors.
    xx, xy, xf = e.yy * e.ff - e.yf**2, e.xf * e.yf - e.xy * e.ff, e.xy * e.yf - e.xf * e.yy
    yy, yf, ff = e.xx * e.ff - e.xf**2, e.xy * e.xf - e.xx * e.yf, e.xx * e.yy - e.xy**2
    scale = 1.0 / (e.xx * xx + e.xy * xy + e.xf * xf)
    pose = Pose(
        rough.x + scale * (xx * e.x + xy * e.y + xf * e.f),
        rough.y + scale * (xy * e.x + yy * e.y + yf * e.f),
        rough.face + DEGREES * scale * (xf * e.x + yf * e.y + ff * e.f),
    )
    return pose, 0.5 * scale * (xx + yy), DEGREES**2 * scale * ff
