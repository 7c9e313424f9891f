"""Encodes pictures. Films are streamed through ffmpeg, so that any length takes little memory."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile

import imageio.v3
import numpy as np
from imageio_ffmpeg import get_ffmpeg_exe
from numpy.typing import NDArray

Pictures = Iterator[NDArray[np.uint8]]


def png_of(pixels: NDArray[np.uint8]) -> bytes:
    return imageio.v3.imwrite("<bytes>", pixels, extension=".png")


def write_mp4(path: Path, pictures: Pictures, fps: float) -> None:
    codec = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-pix_fmt", "yuv420p"]
    _encode(path, pictures, fps, [*codec, "-movflags", "+faststart", "-f", "mp4"])


def write_gif(path: Path, pictures: Pictures, fps: float, samples: Pictures) -> None:
    """`samples` set the one palette, which lets each frame store only what has changed."""
    palette = path.with_name("palette.png")
    _encode(palette, samples, fps, ["-vf", "palettegen", "-c:v", "png", "-f", "image2pipe"])
    mapping = ["-lavfi", "paletteuse=dither=none:diff_mode=rectangle"]
    _encode(path, pictures, fps, ["-f", "png_pipe", "-i", str(palette), *mapping, "-f", "gif"])


def _encode(path: Path, pictures: Pictures, fps: float, options: list[str]) -> None:
    # imageio's own writer ignores how ffmpeg exits, and would pass a broken film as whole.
    first = next(pictures)
    height, width, _ = first.shape
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", str(fps)]
    command = [get_ffmpeg_exe(), "-v", "error", "-xerror", *source, "-i", "-", *options, str(path)]
    with TemporaryFile() as complaints:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints)
        with suppress(BrokenPipeError), ffmpeg:
            assert ffmpeg.stdin is not None
            for pixels in chain([first], pictures):
                ffmpeg.stdin.write(pixels.data)
        if ffmpeg.wait():
            complaints.seek(0)
            reason = complaints.read().decode(errors="replace").strip()
            raise OSError(
                f"ffmpeg could not write {path.name} (exit {ffmpeg.returncode}): {reason}"
            )
