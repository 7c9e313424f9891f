"""Scores defenders on starts that training never draws."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.tasks.definition import Outcome

ENDINGS = (Outcome.SUCCESS, Outcome.FAILURE, Outcome.PANIC, Outcome.TIMEOUT, Outcome.ERRONEOUS)
SCRIPTS = ("random", "naive", "interceptor", "blocker")
EVALUATION_SEED = 10**9
GAMES = 250

Act = Callable[[Runner, NDArray[np.float32]], Any]


def play_duels(
    defender: str | Act, episodes: int, seed: int = EVALUATION_SEED, **options: Any
) -> NDArray[np.int8]:
    """The outcomes of a script or of a policy's `act`.

    A game's n-th start depends only on its seed, so every defender meets the same starts.
    """
    seats: dict[str, Any] = (
        {"agents": (), "defender": defender} if isinstance(defender, str) else {}
    )
    games = min(GAMES, episodes)
    runner = Runner("hassle", games, autoreset=Autoreset.SAME_STEP, **seats, **options)
    outcomes = np.zeros((math.ceil(episodes / games), games), np.int8)
    played, no_actions = np.zeros(games, np.intp), np.zeros((games, 0), np.int64)
    step = runner.reset(seed)
    while played.min() < len(outcomes):
        actions = no_actions if isinstance(defender, str) else defender(runner, step.observations)
        step = runner.step(actions)
        ended = np.flatnonzero((step.outcomes != Outcome.RUNNING) & (played < len(outcomes)))
        outcomes[played[ended], ended] = step.outcomes[ended]
        played[ended] += 1
    return outcomes.ravel()[:episodes]
