"""Many independent runs as one batch of games, in which choosing and learning are compiled."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs import Runner
from soccer_envs.arguments import whole_number
from soccer_envs.tasks.best_corner import CORNERS
from soccer_policies.automata.chooser import AUTOMATA, KICKING, LAYOUT, RECEIVING
from soccer_policies.automata.rules import Scheme

Tables = NDArray[np.float64]
"""Probabilities by run, seat, use (kicking or receiving), state and action."""

TABLES = (*LAYOUT, CORNERS)
SEED_SPACING = 2**20  # Game i of a batch gets the seed plus i.
EVALUATION_SEED = 2**52  # Beyond every training seed.


@dataclass(frozen=True)
class Learned:
    tables: Tables
    kicks: NDArray[Any]
    """The task's `Kicks` by episode and run."""
    cycles: int


def new_games(count: int, tables: Tables | None = None, **options: Any) -> Runner:
    """Games whose left side plays by automata: untaught ones, or frozen `tables`.

    `tables` may be anything that broadcasts, down to one 8 x 8 table for everybody.
    """
    if tables is not None:
        options = {"scheme": "frozen", "second_table": True, **options}
    runner = Runner("pass_selection", count, chooser=AUTOMATA, **{"agents": (), **options})
    if tables is not None:
        check_tables(tables)
        whole = np.broadcast_to(tables, (count, *TABLES))
        runner.games["automata"]["probabilities"] = whole.reshape(count, -1, CORNERS)
    return runner


def check_tables(tables: Tables) -> None:
    if np.shape(tables)[-2:] != (CORNERS, CORNERS):
        raise ValueError(f"Tables must end in 8 states by 8 actions; got {np.shape(tables)}")
    if not (np.min(tables) >= 0.0 and np.allclose(np.sum(tables, axis=-1), 1.0)):
        raise ValueError("Each state's probabilities must be at least 0 and add up to 1")


def tables_of(runner: Runner) -> Tables:
    """What each seat would play by if learning stopped now, when Q-learning stops exploring."""
    games = runner.games
    tables: Tables = games["automata"]["probabilities"].reshape(-1, *TABLES).copy()
    for own, game in zip(tables, games, strict=True):
        if game.scheme == Scheme.Q_LEARNING:
            greedy = own == own.max(axis=-1, keepdims=True)
            own[:] = greedy / greedy.sum(axis=-1, keepdims=True)
        if game.pooled:
            own[1:] = own[0]
        if not game.second_table:
            own[:, RECEIVING] = own[:, KICKING]
    return tables


def play_episodes(
    runner: Runner, episodes: int, seed: int
) -> tuple[NDArray[Any], NDArray[Any], int]:
    """By episode and game, the `Kicks` and the left side's lead; and the cycles played in all."""
    kicks, leads, cycles = [], [], 0
    nothing = np.empty((runner.num_envs, 0), int)
    for episode in range(whole_number("episodes", episodes, 1)):
        runner.reset(None if episode else seed)
        cycles += int(runner.step(nothing).cycles.sum())  # Without agents, a step is an episode.
        kicks.append(runner.games["kicks"].copy())
        leads.append(runner.games["lead"].copy())
    return np.stack(kicks), np.stack(leads), cycles


def learn(runs: int, episodes: int, seed: int = 0, **options: Any) -> Learned:
    """Learn from zero. `options` are the task's and the automata's, as in `METHODS`."""
    runner = new_games(runs, **options)
    kicks, _, cycles = play_episodes(runner, episodes, seed * SEED_SPACING)
    return Learned(tables_of(runner), kicks, cycles)
