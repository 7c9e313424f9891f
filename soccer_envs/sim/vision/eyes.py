"""Where a player looks."""

from typing import NamedTuple

from soccer_envs.sim.random import Stream
from soccer_envs.sim.records import Count, Record, Size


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
