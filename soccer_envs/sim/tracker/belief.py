"""What one player believes, and how sure it is."""

from typing import Annotated

from soccer_envs.sim.geometry import RADIANS
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import SEATS, Array, Count, Record, Size
from soccer_envs.sim.vision.senses import DISTANCE_STEP
from soccer_envs.sim.world import World

FADING = 0.95  # What an unseen cycle leaves of a confidence.
LONG_AGO = 100  # Ages stop here.
UNKNOWN = 1e4  # A variance that says nothing, in square metres or square degrees.
SECTORS = 24
SECTOR_ANGLE = 360.0 / SECTORS

# Rounding to a step errs uniformly, with a variance of a twelfth of the step's square.
ROUNDING = 1.0 / 12.0
DIRECTION_VARIANCE = ROUNDING * RADIANS**2  # In square radians.


class Track(Record):
    variance: Size  # Of the position along any axis.
    age: Count  # Cycles since it was last seen.


class Belief(Record):
    """In `world`, a confidence of 0 marks what was looked for in vain, or has never been seen."""

    world: World
    tracks: Annotated[Array[Track], SEATS]
    face_variance: Size  # Of the player's own direction.
    ball_covariance: Annotated[Array[float], 16]  # Of x, y, vx and vy, row by row.
    ball_age: Count
    sector_ages: Annotated[Array[Count], SECTORS]  # Cycles since each direction was in view.
    sector_worths: Annotated[Array[float], SECTORS]  # Working space for the look-around skill.


@jit
def distance_variance(distance: float, log_step: float) -> float:
    """Of a reported distance. The noise of `gaussian_see` is of about the same size."""
    return ROUNDING * ((log_step * distance) ** 2 + DISTANCE_STEP**2)


@jit
def older(age: int) -> int:
    return min(age + 1, LONG_AGO)
