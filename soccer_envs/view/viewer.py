"""What an environment's `render` calls."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.params import Params
from soccer_envs.sim.records import require_known
from soccer_envs.tasks.definition import Task
from soccer_envs.view.camera import WHOLE_PITCH, Camera, aim
from soccer_envs.view.canvas import WIDTH
from soccer_envs.view.painting import Overlay, picture
from soccer_envs.view.replay import FRAMES_PER_SECOND
from soccer_envs.view.window import Window
from soccer_envs.view.worlds import replay_of

MODES = ["human", "rgb_array"]


class Viewer:
    """Draws one game as it is played. Its attributes may be changed between frames."""

    def __init__(self, mode: str, task: Task) -> None:
        require_known(mode, MODES, "render mode")
        self.mode, self.task = mode, task
        self.width = WIDTH
        self.camera: Camera | None = None  # None follows the action.
        self.overlays: list[Overlay] = []
        self._window: Window | None = None
        self._followed: Camera | None = None
        self._cycle = 0

    def render(self, game: Any, params: Params) -> NDArray[np.uint8] | None:
        if self._window and self._window.is_closed:
            return None
        replay = replay_of(self.task, np.array([game], game.dtype), params)
        same_episode = game.cycle > 0 and game.cycle >= self._cycle
        previous, self._cycle = self._followed if same_episode else None, int(game.cycle)
        self._followed = WHOLE_PITCH if replay.title is None else aim(replay.frames, previous)
        camera = self.camera or self._followed
        pixels = picture(replay, 0, width=self.width, camera=camera, overlays=self.overlays)
        if self.mode == "rgb_array":
            return pixels
        self._window = self._window or Window(self.task.name)
        self._window.show(pixels, FRAMES_PER_SECOND)
        return None

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_window": None}
