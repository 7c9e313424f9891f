"""Ready-made overlays."""

import numpy as np

from soccer_envs.view.canvas import Canvas
from soccer_envs.view.painting import SHIRTS, WHITE, Overlay
from soccer_envs.view.replay import Frame, Replay, State


def trails(replay: Replay, cycles: int = 50) -> Overlay:
    """The paths of the players and the ball over the last `cycles`, for a still figure."""

    def draw(canvas: Canvas, frame: Frame) -> None:
        start, stop = np.searchsorted(replay.time, [frame.time - cycles, frame.time + 1])
        recent = replay[start:stop]
        for player in recent.players.T:
            if len(path := player[player["state"] & State.PRESENT != 0]):
                canvas.line(path[["x", "y"]].tolist(), SHIRTS[path["side"][0]], 3.0)
        canvas.line(recent.ball[["x", "y"]].tolist(), WHITE, 1.0)

    return draw
