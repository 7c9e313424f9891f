"""What an environment's `render` calls."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.arguments import require_known
from soccer_envs.sim.params import Params
from soccer_envs.tasks.definition import Task
from soccer_envs.view.camera import WHOLE_PITCH, Camera, aim
from soccer_envs.view.canvas import WIDTH
from soccer_envs.view.painting import Overlay, picture
from soccer_envs.view.replay import FRAMES_PER_SECOND, Replay
from soccer_envs.view.window import NoDisplayError, Window
from soccer_envs.view.worlds import replay_of

MODES = ["human", "rgb_array"]
CAMERAS_KEPT = 1024


class Viewer:
    """Draws games as they are played. Its attributes may be changed between frames."""

    def __init__(self, mode: str, task: Task) -> None:
        require_known(mode, MODES, "render mode")
        self.mode, self.task = mode, task
        self.width = WIDTH
        self.camera: Camera | None = None  # None follows the action.
        self.overlays: list[Overlay] = []
        self._window: Window | None = None
        self._followed: dict[int, Camera] = {}

    def render(self, game: Any, params: Params) -> NDArray[np.uint8] | None:
        if self._window and self._window.is_closed:
            return None
        worlds = np.array([game.world], game.world.dtype)
        replay = replay_of(self.task, worlds, params, game.outcome, self.task.lines(game))
        camera = self.camera or (
            WHOLE_PITCH if replay.title is None else self._follow(game, replay)
        )
        pixels = picture(replay, 0, width=self.width, camera=camera, overlays=self.overlays)
        if self.mode == "rgb_array":
            return pixels
        self._window = self._window or Window(self.task.name)
        try:
            self._window.show(pixels, FRAMES_PER_SECOND)
        except NoDisplayError as error:  # The libraries' checkers open every mode, anywhere.
            self._window.close()
            warnings.warn(str(error), stacklevel=2)
        return None

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None

    def _follow(self, game: Any, replay: Replay) -> Camera:
        episode = int(game.episodes.state)  # Differs from game to game and episode to episode.
        previous = self._followed.pop(episode, None)
        camera = self._followed[episode] = aim(replay, previous if game.cycle else None)
        if len(self._followed) > CAMERAS_KEPT:
            del self._followed[next(iter(self._followed))]
        return camera
