"""The pitch's fixed measures. Each is a distance from the centre spot along one axis."""

from soccer_envs.sim.geometry import Point, clamp
from soccer_envs.sim.jit import jit

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
MARGIN = 5.0
CENTRE_CIRCLE = 9.15
PENALTY_AREA_X = 36.0
PENALTY_AREA_Y = 20.16
GOAL_AREA_X = 47.0
GOAL_AREA_Y = 9.16
BENCH_SPACING = 3.0
POST_RADIUS = 0.06
POST_X = HALF_LENGTH - POST_RADIUS


@jit
def is_off_pitch(point: Point, radius: float) -> bool:
    """Whether a disc of `radius` has wholly crossed a boundary line."""
    return abs(point.x) > HALF_LENGTH + radius or abs(point.y) > HALF_WIDTH + radius


@jit
def in_penalty_area(point: Point, side: int, margin: float) -> bool:
    """Whether `point` is in the penalty area that `side` defends, grown by `margin`."""
    depth = -side * point.x
    return (
        PENALTY_AREA_X - margin <= depth <= HALF_LENGTH + margin
        and abs(point.y) <= PENALTY_AREA_Y + margin
    )


@jit
def inside_pitch(x: float, y: float, margin: float) -> tuple[float, float]:
    """The nearest point that is `margin` inside the lines."""
    far, wide = HALF_LENGTH - margin, HALF_WIDTH - margin
    return clamp(x, -far, far), clamp(y, -wide, wide)
