"""Times drawing, recording and game logs on one core: `python benchmarks/watching.py [LOG...]`.

Each LOG, such as one of the server's, is timed as well. Films count the encoder's time too.
"""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import tyro
from rich.console import Console
from rich.table import Table

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.view import Viewer, read_log, record, save

FRAMES = 600
TRIALS = 3


def seconds(work):
    """The least processor time of a few trials, that of child processes included."""
    trials = []
    for _ in range(TRIALS):
        start = sum(os.times()[:4])
        work()
        trials.append(sum(os.times()[:4]) - start)
    return min(trials)


def live_rate(task):
    runner = Runner(task, agents=(), autoreset=Autoreset.SAME_STEP)
    viewer = Viewer("rgb_array", runner.task)

    def play():
        runner.reset(seed=0)
        for _ in range(FRAMES):
            runner.step(np.zeros((1, 0), int))
            viewer.render(runner.games[0], runner.setups[0].params)

    return FRAMES / seconds(play)


def log_seconds():
    """To read the gzipped log of a whole match."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "match.rcg.gz")
        save(record("match", seed=0), path)
        return seconds(partial(read_log, path))


def main(logs: tuple[Path, ...] = (), /) -> None:
    table = Table("What", "Figure")
    for task in ("hassle", "match"):
        table.add_row(f"Step and draw {task}", f"{live_rate(task):,.0f} frames/s")
    match = record("match", seed=0)
    whole = f"a match of {len(match):,} frames"
    table.add_row(f"Play and record {whole}", f"{seconds(partial(record, 'match', seed=0)):.2f} s")
    with TemporaryDirectory() as folder:
        for ending in (".rcg", ".rcg.gz"):
            path = Path(folder, f"match{ending}")
            for verb, work in (("Save", partial(save, match)), ("Read", read_log)):
                table.add_row(f"{verb} it as {ending}", f"{seconds(partial(work, path)):.2f} s")
        for ending in (".mp4", ".gif"):
            film = partial(save, match[:200], Path(folder, f"match{ending}"))
            table.add_row(f"Save it as {ending}", f"{200 / seconds(film):,.0f} frames/s")
    for path in logs:
        what = f"Read {path.name}, {len(read_log(path)):,} frames"
        table.add_row(what, f"{seconds(partial(read_log, path)):.2f} s")
    Console().print(table)


if __name__ == "__main__":
    tyro.cli(main)
