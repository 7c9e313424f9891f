"""A replay in a window."""

from collections.abc import Sequence
from contextlib import closing

import pygame

from soccer_envs.view.camera import Camera
from soccer_envs.view.canvas import WIDTH
from soccer_envs.view.painting import Overlay, camera_for, picture
from soccer_envs.view.replay import FRAMES_PER_SECOND, Replay
from soccer_envs.view.saving import check_showable
from soccer_envs.view.window import Window

KEYS = "space: pause, left and right: one frame, down and up: 100 frames, Esc: close"
JUMPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_DOWN: -100, pygame.K_UP: 100}


def watch(
    replay: Replay,
    *,
    fps: float = FRAMES_PER_SECOND,
    width: int = WIDTH,
    camera: Camera | None = None,
    overlays: Sequence[Overlay] = (),
    stay: bool = True,
) -> None:
    """Play a replay. The last frame stays until the window is closed, unless `stay` is false."""
    check_showable(replay, fps)
    camera, index, last, paused = camera or camera_for(replay), 0, len(replay) - 1, False
    with closing(Window(f"{replay.title or ' v '.join(replay.teams)}  ({KEYS})")) as window:
        while not window.is_closed:
            pixels = picture(replay, index, width=width, camera=camera, overlays=overlays)
            keys = window.show(pixels, fps)
            if index == last and not (stay or paused):
                return
            for key in keys:
                index += JUMPS.get(key, 0)
                paused = (
                    not paused if key == pygame.K_SPACE else paused or abs(JUMPS.get(key, 0)) == 1
                )
            index = min(max(index + (not paused), 0), last)
