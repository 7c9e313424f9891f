"""A replay as a file: a film, a picture or a game log."""

import gzip
import html
from base64 import b64encode
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from soccer_envs.files import replacing
from soccer_envs.view.camera import Camera
from soccer_envs.view.canvas import WIDTH
from soccer_envs.view.films import png_of, write_gif, write_mp4
from soccer_envs.view.logs.writing import log_lines
from soccer_envs.view.painting import Overlay, camera_for, picture
from soccer_envs.view.replay import FRAMES_PER_SECOND, SLOTS, Replay

ENDINGS = (".mp4", ".gif", ".png", ".rcg", ".rcg.gz")
MAX_FPS = 50  # Browsers slow a faster GIF down to 10 frames a second.
PREVIEW_FRAMES, PREVIEW_WIDTH = 300, 640


def ending_of(path: str | PathLike[str]) -> str:
    """The format that `path` asks for, if a file can be saved there."""
    path = Path(path)
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot save {path}: there is no folder {path.parent}")
    if path.is_dir():
        raise IsADirectoryError(f"Cannot save {path}: it is a folder")
    for ending in ENDINGS:
        if path.name.lower().endswith(ending):
            return ending
    raise ValueError(f"Cannot save {path}: the name must end in one of {', '.join(ENDINGS)}")


def save(
    replay: Replay,
    path: str | PathLike[str],
    *,
    fps: float = FRAMES_PER_SECOND,
    width: int = WIDTH,
    camera: Camera | None = None,
    overlays: Sequence[Overlay] = (),
) -> None:
    """Write the format that the name ends in. A `.png` shows the last frame.

    An older file of that name stays as it is until the new one is whole.
    """
    ending = ending_of(path)
    check_showable(replay, fps)
    camera = camera or camera_for(replay)

    def draw(index: int) -> NDArray[np.uint8]:
        return picture(replay, index, width=width, camera=camera, overlays=overlays)

    with replacing(Path(path)) as draft:
        if ending == ".png":
            draft.write_bytes(png_of(draw(-1)))
        elif ending == ".mp4":
            write_mp4(draft, map(draw, range(len(replay))), fps)
        elif ending == ".gif":
            write_gif(draft, map(draw, range(len(replay))), fps, map(draw, _samples(replay)))
        else:
            with gzip.open(draft, "wb", 3) if ending == ".rcg.gz" else draft.open("wb") as file:
                for line in log_lines(replay):
                    file.write(f"{line}\n".encode("ascii"))


def preview(replay: Replay) -> str:
    """HTML with a small film of the first frames."""
    with TemporaryDirectory() as folder:
        save(replay[:PREVIEW_FRAMES], path := Path(folder, "preview.gif"), width=PREVIEW_WIDTH)
        film = b64encode(path.read_bytes()).decode()
    shown = f", of which the first {PREVIEW_FRAMES} are shown" * (len(replay) > PREVIEW_FRAMES)
    caption = html.escape(repr(replay)[1:-1] + shown)
    return f'<img src="data:image/gif;base64,{film}" alt="{caption}"><br>{caption}'


def check_showable(replay: Replay, fps: float) -> None:
    if not 0.1 <= fps <= MAX_FPS:
        raise ValueError(f"fps must be from 0.1 to {MAX_FPS}; got {fps}")
    if not len(replay):
        raise ValueError("The replay has no frames")


def _samples(replay: Replay) -> list[int]:
    """Frames that between them hold every colour: a spread, and the first of each state."""
    _, firsts = np.unique(replay.players["state"], return_index=True)
    spread = np.linspace(0, len(replay) - 1, 8).astype(int)
    return list(map(int, np.union1d(firsts // SLOTS, spread)))
