"""Where a player could go: its home, and 40 points in the overlap of two circles."""

import math
from typing import Annotated

import numpy as np

from soccer_envs.sim.geometry import aim, clamp, in_frame
from soccer_envs.sim.jit import jit
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.records import Array, Record
from soccer_envs.tasks.open_play.game import MOST_ACTIONS

RADIUS = 10.0  # Of the circles round the player and round its home.
POINTS = MOST_ACTIONS
HOME = 0
LINE_MARGIN = 3.0

# A sunflower's seeds fill the unit disc evenly, from the middle outwards. Row 0 is the home's.
_NUMBERS = np.arange(POINTS)
_SEEDS = np.sqrt(np.abs(_NUMBERS - 0.5) / (POINTS - 1)) * np.exp(
    1j * math.pi * (3 - 5**0.5) * _NUMBERS
)
SEED_X, SEED_Y = _SEEDS.real.round(12), _SEEDS.imag.round(12)

Column = Annotated[Array[float], POINTS]


class Points(Record):
    x: Column
    y: Column


@jit
def spread(points: Points, side: int, x: float, y: float, home_x: float, home_y: float) -> None:
    """Squeeze the disc into the overlap for a player at (x, y), who is within 20 m of home.

    A point keeps about the same direction from the middle, so an action keeps its meaning.
    """
    axis_x, axis_y, apart = aim(home_x, home_y, x, y)
    half_chord = math.sqrt(RADIUS * RADIUS - 0.25 * apart * apart)
    middle_x, middle_y = 0.5 * (x + home_x), 0.5 * (y + home_y)
    for point in range(POINTS):
        along, across = in_frame(side * SEED_X[point], side * SEED_Y[point], axis_x, axis_y)
        sideways = across * half_chord
        thickness = math.sqrt(RADIUS * RADIUS - sideways * sideways) - 0.5 * apart
        along *= thickness / math.sqrt(1.0 - across * across)
        points.x[point] = middle_x + along * axis_x - sideways * axis_y
        points.y[point] = middle_y + along * axis_y + sideways * axis_x
    points.x[HOME], points.y[HOME] = home_x, home_y


@jit
def keep_inside(points: Points, side: int, limit: float) -> None:
    """Move the points that are near a line, or more than `limit` up the pitch, back inside."""
    far, wide = HALF_LENGTH - LINE_MARGIN, HALF_WIDTH - LINE_MARGIN
    farthest = min(far, limit)
    for point in range(POINTS):
        points.x[point] = side * clamp(side * points.x[point], -far, farthest)
        points.y[point] = clamp(points.y[point], -wide, wide)
