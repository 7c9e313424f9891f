"""Many hassle episodes on one rcssserver, with pauses, looking for lost commands and for leaks."""

import sys
import time
from collections import Counter
from contextlib import closing

import numpy as np
import psutil
import tyro

from soccer_envs.runner import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.game import DEFENDER

PAUSE = 1.4  # Longer than the server waits.
TOLERANCE = 2e-3


def usage() -> str:
    us = psutil.Process()
    children = sum(child.memory_info().rss for child in us.children(recursive=True))
    own = us.memory_info().rss
    return f"{own / 1e6:.0f} MB, children {children / 1e6:.0f} MB, {us.num_fds()} files"


def main(episodes: int = 20_000, pauses: int = 60) -> int:
    """Play random actions without noise, and check each step against the simulator's.

    Args:
        episodes: Half of them start on the move.
        pauses: Of 1.4 s each, spread over the run.
    """
    options = {"noise": False, "varied_starts": 0.5}
    rng, outcomes, started = np.random.default_rng(0), Counter[str](), time.perf_counter()
    pausing = set(np.linspace(0, episodes - 1, pauses).astype(int).tolist())
    steps = lost = wrong = 0
    twin = Runner("hassle", **options)
    twin.reset()
    with closing(Runner("hassle", backend="server", **options)) as runner:
        for episode in range(episodes):
            step = runner.reset(episode)
            pause_at = rng.integers(3) if episode in pausing else -1
            while not step.outcomes[0]:
                if runner.games[0].steps == pause_at:
                    time.sleep(PAUSE)
                actions = rng.integers(runner.action_space, size=(1, 1), dtype=np.uint64)
                twin.games[:] = runner.games
                twin.step(actions)
                step = runner.step(actions)
                real, expected = (each.games[0].world.players[DEFENDER] for each in (runner, twin))
                gap = abs(real.x - expected.x) + abs(real.y - expected.y)
                turn = abs((real.body - expected.body + 180.0) % 360.0 - 180.0)
                wrong += max(gap, turn) > TOLERANCE
                lost += int(runner.backend.extra_info["lost_cycles"][0])
                steps += 1
            outcomes[Outcome(step.outcomes[0]).name.lower()] += 1
            if episode in (episodes // 10, episodes - 1):
                print(f"after {episode + 1:,} episodes: {usage()}", flush=True)
    left = len(psutil.Process().children(recursive=True))
    print(f"{steps:,} steps in {time.perf_counter() - started:.0f} s: {dict(outcomes)}")
    print(f"{lost} lost cycles, {wrong} steps unlike the simulator's, {left} processes left")
    return int(bool(lost or wrong or left))


if __name__ == "__main__":
    sys.exit(tyro.cli(main))
