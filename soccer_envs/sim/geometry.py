"""Plane geometry in degrees.

Trigonometry is most of a cycle's cost, so it comes from a small table and short polynomials, good
to 1e-10. These also give the same bits on every platform, unlike the system's libraries.
"""

import math
from typing import Protocol

import numpy as np

from soccer_envs.sim.hints import rarely
from soccer_envs.sim.jit import jit

RADIANS = math.pi / 180.0
DEGREES = 180.0 / math.pi
ROUNDER = 1.5 * 2.0**52  # Adding this leaves no bits for a fraction.
TAN_EIGHTH_TURN = math.sqrt(2.0) - 1.0
SPOKES = 256
# Rounded, to be exactly symmetric and the same on every platform.
COSINES = np.cos(np.arange(SPOKES) * (math.tau / SPOKES)).round(13) + 0.0
SINES = np.roll(COSINES, SPOKES // 4)


class Point(Protocol):
    x: float
    y: float


class Moving(Point, Protocol):
    vx: float
    vy: float


@jit
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@jit
def wrap(angle: float) -> float:
    """The same direction within [-180, 180]."""
    return angle - 360.0 * ((angle * (1.0 / 360.0) + ROUNDER) - ROUNDER)  # With no branch.


@jit
def quantize(value: float, step: float) -> float:
    return step * ((value / step + ROUNDER) - ROUNDER) if step > 0.0 else value


@jit
def unit(angle: float) -> tuple[float, float]:
    """The cosine and sine of `angle`."""
    nearest = (angle * (SPOKES / 360.0) + ROUNDER) - ROUNDER
    spoke = int(nearest) & (SPOKES - 1)
    r = (angle - (360.0 / SPOKES) * nearest) * RADIANS
    r2 = r * r
    cosine, sine = 1.0 - r2 * (0.5 - r2 * (1 / 24)), r - r * (r2 * (1 / 6))
    x, y = COSINES[spoke], SINES[spoke]
    return x * cosine - y * sine, y * cosine + x * sine


@jit
def polar(radius: float, angle: float) -> tuple[float, float]:
    cosine, sine = unit(angle)
    return radius * cosine, radius * sine


@jit
def heading(x: float, y: float) -> float:
    """The direction of a vector; 0 for the zero vector."""
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    folded = 1.0 * (small > TAN_EIGHTH_TURN * large)
    t = (small - folded * large) / (large + folded * small + 1e-300)
    s = t * t
    s2 = s * s
    low = (57.29577951303902 - 19.09859313869478 * s) + s2 * (
        11.459151921741913 - 8.184923558085538 * s
    )
    high = (6.361811854407519 - 5.1523509074580485 * s) + s2 * (
        3.9959125016453942 - 2.1574668888520687 * s
    )
    angle = 45.0 * folded + t * (low + s2 * s2 * high)
    angle = 45.0 - math.copysign(45.0 - angle, abs(x) - abs(y))
    return math.copysign(90.0 - math.copysign(90.0 - angle, x + 0.0), y)


@jit
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@jit
def shorten(x: float, y: float, limit: float) -> tuple[float, float]:
    """The vector, cut down to `limit` if it is longer."""
    squared = x * x + y * y
    if rarely(squared > limit * limit):
        scale = limit / math.sqrt(squared)
        return x * scale, y * scale
    return x, y


@jit
def in_frame(x: float, y: float, axis_x: float, axis_y: float) -> tuple[float, float]:
    """A vector's components along a unit axis and across it (to the axis's right)."""
    return x * axis_x + y * axis_y, y * axis_x - x * axis_y


@jit
def squared_distance(a: Point, b: Point) -> float:
    dx, dy = b.x - a.x, b.y - a.y
    return dx * dx + dy * dy


@jit
def distance(a: Point, b: Point) -> float:
    return math.sqrt(squared_distance(a, b))


@jit
def speed(thing: Moving) -> float:
    return length(thing.vx, thing.vy)


@jit
def aim(from_x: float, from_y: float, x: float, y: float) -> tuple[float, float, float]:
    """The unit vector from one point to another, and the distance."""
    dx, dy = x - from_x, y - from_y
    gap = length(dx, dy)
    return (dx / gap, dy / gap, gap) if gap > 0.0 else (1.0, 0.0, 0.0)
