"""Where the ball is set down for a restart."""

from soccer_envs.sim.geometry import Point, clamp
from soccer_envs.sim.jit import jit
from soccer_envs.sim.pitch import (
    GOAL_AREA_X,
    GOAL_AREA_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
)
from soccer_envs.sim.world import Ball, put

HAIR = 1e-10  # The server sets the ball down just outside an area.


@jit
def on_side_of(y: float, distance: float) -> float:
    return distance if y > 0.0 else -distance


@jit
def place_ball(ball: Ball, spot: Point, side: int) -> None:
    """Set the ball down on the pitch for `side`, or 0 for both.

    From the penalty area that the side attacks, it goes to the area's front corner.
    """
    put_on_pitch(ball, spot)
    if abs(ball.x) >= PENALTY_AREA_X and abs(ball.y) <= PENALTY_AREA_Y and side * ball.x >= 0.0:
        ball.x = on_side_of(ball.x, PENALTY_AREA_X - HAIR)
        ball.y = on_side_of(ball.y, PENALTY_AREA_Y + HAIR)


@jit
def put_on_pitch(ball: Ball, spot: Point) -> None:
    put(ball, clamp(spot.x, -HALF_LENGTH, HALF_LENGTH), clamp(spot.y, -HALF_WIDTH, HALF_WIDTH))


@jit
def leave_goal_area(ball: Ball) -> None:
    if abs(ball.x) >= GOAL_AREA_X and abs(ball.y) <= GOAL_AREA_Y:
        ball.x = on_side_of(ball.x, GOAL_AREA_X - HAIR)
