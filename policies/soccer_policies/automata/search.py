"""The ceiling of the encoding: a search for the table with the best goal difference."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.tasks.best_corner import CORNERS
from soccer_policies.automata.methods import ONE_HOT
from soccer_policies.automata.training import SEED_SPACING, Tables, new_games, play_episodes
from soccer_policies.experiments.statistics import mean

HALF = 3000  # Cycles: a table is tried on half a match.
MOST_STEPS = 8  # Changes of one entry.

Choices = NDArray[Any]
"""Rows that each give an action for every state."""


def _leads(choices: Choices, seed: int, options: dict[str, Any]) -> NDArray[Any]:
    """Each row's lead after one half."""
    tables = ONE_HOT[choices][:, None, None]
    runner = new_games(len(choices), tables, whole_match=True, duration=HALF, **options)
    leads: NDArray[Any] = play_episodes(runner, 1, seed)[1][0]
    return leads


def _race(field: Choices, halves: int, seeds: Iterator[int], options: dict[str, Any]) -> Choices:
    """The winner by successive halving, with about `halves` halves a round."""
    totals = np.zeros(len(field))
    while len(field) > 1:
        each = max(1, halves // len(field))
        leads = _leads(field.repeat(each, axis=0), next(seeds), options)
        totals += leads.reshape(len(field), each).sum(axis=1)
        better = np.argsort(-totals, kind="stable")[: (len(field) + 1) // 2]
        field, totals = field[better], totals[better]
    return field[:1]


def search_table(halves: int = 168, seed: int = 0, **options: Any) -> Tables:
    """A table of one action a state, for all players, that no change of one entry was seen to beat.

    Entries do not act alone: a player that keeps to one direction saves its turns. So the climb
    starts from the best table that has one direction, or one angle to the best corner.
    """
    seeds, states = count(seed * SEED_SPACING, 2 * halves + CORNERS**2), np.arange(CORNERS)
    constant = states[:, None].repeat(CORNERS, axis=1)
    best = _race(np.vstack([constant, (constant + states) % CORNERS]), 2 * halves, seeds, options)
    changes = np.vstack([turn * ONE_HOT.astype(int) for turn in range(1, CORNERS)])
    for _ in range(MOST_STEPS):
        rival = _race((best + changes) % CORNERS, halves, seeds, options)
        pair = np.vstack([best, rival]).repeat(halves, axis=0)
        old, new = _leads(pair, next(seeds), options).reshape(2, halves)
        if not mean(new - old).low > 0.0:  # Most changes do harm, so ask for a clear gain.
            break
        best = rival
    table: Tables = ONE_HOT[best[0]]
    return table
