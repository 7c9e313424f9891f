"""`python -m soccer_envs.view`: watch a game log or a scripted episode, or save it."""

import sys
import warnings
from pathlib import Path

import tyro

from soccer_envs.arguments import whole_number
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.view import read_log, record, save, watch
from soccer_envs.view.camera import aim
from soccer_envs.view.canvas import WIDTH
from soccer_envs.view.recording import MAX_FRAMES
from soccer_envs.view.replay import FRAMES_PER_SECOND
from soccer_envs.view.saving import ending_of


def view(
    source: str,
    /,
    out: Path | None = None,
    seed: int | None = None,
    start: int = 0,
    frames: int | None = None,
    fps: float = FRAMES_PER_SECOND,
    width: int = WIDTH,
    close_up: bool = False,
) -> None:
    """Watch a game log, or an episode of a task with scripts in every seat.

    Args:
        source: The path of a game log (.rcg, gzipped or not), or a task's name, such as match.
        out: Save a .mp4, .gif, .png, .rcg or .rcg.gz file, and open no window.
        seed: The seed of a task's episode.
        start: The first frame to show.
        frames: How many frames to show; by default, all the rest.
        fps: Frames a second; 10 is real time.
        width: The picture's width in pixels.
        close_up: Show only the part of the pitch that is in use.
    """
    whole_number("--start", start, 0)
    stop = None if frames is None else start + whole_number("--frames", frames, 1)
    if out is not None:
        ending_of(out)
    if source in CATALOGUE:
        whole = record(source, seed=seed, max_frames=stop or MAX_FRAMES)
    elif not Path(source).exists():
        raise ValueError(f"{source!r} is neither a file nor a task ({', '.join(CATALOGUE)})")
    elif out is not None and out.exists() and out.samefile(source):
        raise ValueError(f"Saving to {out} would replace the log that is being read")
    else:
        whole = read_log(source)
    if start >= len(whole):
        raise ValueError(f"--start must be below {len(whole)}, the number of frames; got {start}")
    replay = whole[start:stop]
    camera = aim(replay) if close_up else None
    if out is None:
        watch(replay, fps=fps, width=width, camera=camera)
    else:
        save(replay, out, fps=fps, width=width, camera=camera)
        print(f"Saved {out}")


def main() -> None:
    warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
    try:
        tyro.cli(view, prog="python -m soccer_envs.view")
    except (ValueError, OSError, RuntimeError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
