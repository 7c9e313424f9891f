"""How coarsely a sighting is reported, and which details fade with distance."""

import math

from soccer_envs.sim.geometry import DEGREES, heading, in_frame, length, polar, quantize
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, random_angle, uniform
from soccer_envs.sim.vision.eyes import Eyes, Gaze
from soccer_envs.sim.vision.senses import (
    DIRECTION_CHANGE_STEP,
    DISTANCE_CHANGE_STEP,
    DISTANCE_STEP,
    Detail,
    Sighting,
)

ALL_DETAILS_WITHIN = 20.0
NO_DETAILS_BEYOND = 40.0
OBJECT_NOISE_RATE = 0.0125
FLAG_NOISE_RATE = 0.00125


@inline
def measure(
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
        rounded = on_log_scale(distance, step)
        if eyes.focus_distance > 0.0:
            rounded = 0.5 * (distance + rounded + on_log_scale(from_focus, step) - from_focus)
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
def on_log_scale(distance: float, step: float) -> float:
    return math.exp(quantize(math.log(distance + 1e-10), step))


@jit
def _normal(noise: Stream) -> float:
    radius = math.sqrt(-2.0 * math.log(1.0 - uniform(noise, 0.0, 1.0)))
    return polar(radius, random_angle(noise))[0]
