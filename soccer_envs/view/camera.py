"""Which part of the pitch a picture shows."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN
from soccer_envs.view.replay import Replay, State

ASPECT = 47 / 70  # Of the picture below its caption.
WHOLE_SPAN = 2 * (HALF_LENGTH + MARGIN)
# Few zoom levels, so that players' pictures can be kept and a film does not pump.
SPANS = (20.0, 24.0, 28.0, 34.0, 44.0, 60.0, 84.0, WHOLE_SPAN)
CLEARANCE = 2.0
LEAST_CLEARANCE = 0.5


class Camera(NamedTuple):
    """The point in the middle of the picture, and how many metres lie across it."""

    x: float = 0.0
    y: float = 0.0
    span: float = WHOLE_SPAN


WHOLE_PITCH = Camera()


def aim(replay: Replay, previous: Camera | None = None) -> Camera:
    """The closest view of the action and the task's lines. From `previous` it moves least."""
    low, high = _subject(replay)
    needed = max(high[0] - low[0], (high[1] - low[1]) / ASPECT, previous.span if previous else 0.0)
    span = next((span for span in SPANS if span >= needed), WHOLE_SPAN)
    half = np.array([span, span * ASPECT]) / 2
    centre = (
        (low + high) / 2 if previous is None else np.clip(previous[:2], high - half, low + half)
    )
    room = np.maximum(np.array([HALF_LENGTH, HALF_WIDTH]) + MARGIN - half, 0.0)
    x, y = np.clip(centre, -room, room).tolist()
    return WHOLE_PITCH if span == WHOLE_SPAN else Camera(x, y, span)


def _subject(replay: Replay) -> tuple[NDArray[Any], NDArray[Any]]:
    """The corners of the box to show. Players that overstep a line by a little do not move it."""
    low, high = _action(replay.frames)
    if not (points := [point for line in replay.lines for point in line]):
        return low - CLEARANCE, high + CLEARANCE
    return (
        np.minimum(np.min(points, axis=0) - CLEARANCE, low - LEAST_CLEARANCE),
        np.maximum(np.max(points, axis=0) + CLEARANCE, high + LEAST_CLEARANCE),
    )


def _action(frames: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The corners of a box round the ball and the players. A goalie counts only as the sole foe."""
    players, ball = frames["players"], frames["ball"]
    present = players["state"] & State.PRESENT != 0
    outfield = present & (players["state"] & State.GOALIE == 0)
    followed = outfield | present & ~np.isin(players["side"], players["side"][outfield])
    points = np.array([np.append(players[axis][followed], ball[axis]) for axis in "xy"])
    return points.min(axis=1), points.max(axis=1)
