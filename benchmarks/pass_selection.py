"""Cycles a CPU second in pass selection, with and without learning, beside a scripted match."""

import time
from typing import Any

import numpy as np
import tyro

from soccer_envs import Runner
from soccer_policies.automata.methods import UNIFORM
from soccer_policies.automata.training import new_games, play_episodes

GAMES, DURATION, EPISODES = 20, 1500, 50


def match_cycles(runner: Runner) -> int:
    runner.reset(0)
    return int(runner.step(np.empty((GAMES, 0), int)).cycles.sum())


def main(sizes: tuple[int, ...] = (11,), repeats: int = 5) -> None:
    """Cases take turns, and each one's best is printed. A learner with no step plays at random."""
    for size in sizes:
        common: dict[str, Any] = {"size": size, "threads": 1}
        whole = {**common, "whole_match": True, "duration": DURATION}
        still = {"reward_step": 1e-9, "penalty_step": 1e-9}
        in_one_step = {"agents": (), "duration": DURATION, "act_every": 10**6}
        match = Runner("match", GAMES, left=size, right=size, threads=1, **in_one_step)
        cases = {
            "Whole match, fixed tables": (new_games(GAMES, UNIFORM, **whole), 1),
            "Whole match, learning": (new_games(GAMES, **whole, **still), 1),
            "Open play, fixed tables": (new_games(GAMES, UNIFORM, **common), EPISODES),
            "Open play, learning": (new_games(GAMES, **common, **still), EPISODES),
        }
        best = dict.fromkeys(["Scripted match", *cases], 0.0)
        for _ in range(repeats + 1):  # The first round compiles.
            for name in best:
                started = time.process_time()
                cycles = play_episodes(*cases[name], 0)[2] if name in cases else match_cycles(match)
                best[name] = max(best[name], cycles / (time.process_time() - started))
        for name, rate in best.items():
            print(f"| {size}v{size} | {name} | {rate:,.0f} |")


if __name__ == "__main__":
    tyro.cli(main, description=__doc__)
