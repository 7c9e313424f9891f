"""Watching: pictures, windows, films, replays and the league's game logs."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame prints a banner on import.

from soccer_envs.view.camera import WHOLE_PITCH, Camera
from soccer_envs.view.canvas import Canvas
from soccer_envs.view.logs.reading import read_log
from soccer_envs.view.markings import empty_pitch
from soccer_envs.view.overlays import best_corner, trails
from soccer_envs.view.painting import picture
from soccer_envs.view.playback import watch
from soccer_envs.view.recording import Recorder, record
from soccer_envs.view.replay import Frame, Replay, State
from soccer_envs.view.resuming import start_from
from soccer_envs.view.saving import save
from soccer_envs.view.viewer import Viewer

__all__ = [
    "WHOLE_PITCH", "Camera", "Canvas", "Frame", "Recorder", "Replay", "State", "Viewer",
    "best_corner", "empty_pitch", "picture", "read_log", "record", "save", "start_from", "trails",
    "watch",
]  # fmt: skip
