"""Cycles a CPU second in pass selection, with and without learning, beside a scripted match."""

import time
from typing import Any

import tyro

from soccer_envs import Runner
from soccer_policies.automata.methods import UNIFORM
from soccer_policies.automata.training import new_games
from soccer_policies.experiments.tables import markdown

GAMES, DURATION, EPISODES = 20, 1500, 50


def main(size: int = 11, repeats: int = 5) -> None:
    """Cases take turns, and each one's best is printed."""
    common: dict[str, Any] = {"size": size, "threads": 1}
    whole = {**common, "whole_match": True, "duration": DURATION}
    still = {"reward_step": 1e-9, "penalty_step": 1e-9}  # So that learners play as the rest do.
    match = Runner("match", GAMES, agents=(), left=size, right=size, duration=DURATION, threads=1)
    cases = {
        "Scripted `match`": (match, 1),
        "Whole match": (new_games(GAMES, UNIFORM, **whole), 1),
        "Whole match, learning": (new_games(GAMES, **whole, **still), 1),
        "Open play": (new_games(GAMES, UNIFORM, **common), EPISODES),
        "Open play, learning": (new_games(GAMES, **common, **still), EPISODES),
    }
    best = dict.fromkeys(cases, 0.0)
    for _ in range(repeats + 1):  # The first round compiles.
        for name, (runner, episodes) in cases.items():
            started = time.process_time()
            cycles = runner.play(episodes, seed=0).cycles.sum()
            best[name] = max(best[name], cycles / (time.process_time() - started))
    print(markdown(list(best), [[f"{round(rate, -3):,.0f}" for rate in best.values()]]))


if __name__ == "__main__":
    tyro.cli(main, description=__doc__)
