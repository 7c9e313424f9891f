"""The ceiling of the encoding: a search for the table with the best goal difference."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.tasks.best_corner import CORNERS
from soccer_policies.automata.methods import ONE_HOT
from soccer_policies.automata.training import SEED_SPACING, Tables, new_games, play_episodes

HALF = 3000
PRIOR = 0.03  # One entry's effect on a half's goal difference, as a share of that's variance.
FINALISTS = 8


def _leads(choices: NDArray[Any], seed: int, options: dict[str, Any]) -> NDArray[Any]:
    """The lead after one half by each row's action for each state."""
    tables = ONE_HOT[choices][:, None, None]
    runner = new_games(len(choices), tables, whole_match=True, duration=HALF, **options)
    leads: NDArray[Any] = play_episodes(runner, 1, seed)[1][0]
    return leads


def search_table(rounds: int = 10, halves: int = 250, seed: int = 0, **options: Any) -> Tables:
    """The best of the 8^8 tables that give every player one action for each state.

    Thompson sampling fits a model in which the entries' effects add up. Its favourites and the
    always-forward table then race by successive halving, which assumes nothing of the kind.
    """
    rng, size = np.random.default_rng(seed), CORNERS * CORNERS
    seeds = iter(range(seed * SEED_SPACING, 2**62, 2 * halves + FINALISTS))
    precision, evidence = np.eye(size + 1) / PRIOR, np.zeros(size + 1)
    precision[size, size], spread = 1e-3, 1.0  # The last weight is the mean lead.

    def draw(count: int) -> NDArray[Any]:
        covariance = np.linalg.inv(precision)
        weights = rng.multivariate_normal(covariance @ evidence, spread**2 * covariance, count)
        choices: NDArray[Any] = weights[:, :size].reshape(count, CORNERS, CORNERS).argmax(axis=-1)
        return choices

    for _ in range(rounds):
        choices = draw(halves)
        leads = _leads(choices, next(seeds), options)
        design = np.column_stack([ONE_HOT[choices].reshape(halves, size), np.ones(halves)])
        precision += design.T @ design
        evidence += design.T @ leads
        spread = float(leads.std())

    favourites, votes = np.unique(draw(10_000), axis=0, return_counts=True)
    field = np.vstack([favourites[np.argsort(-votes)[: FINALISTS - 1]], np.zeros(CORNERS, int)])
    totals = np.zeros(len(field))
    while len(field) > 1:
        each = max(1, 2 * halves // len(field))
        leads = _leads(field.repeat(each, axis=0), next(seeds), options)
        totals += leads.reshape(len(field), each).sum(axis=1)
        better = np.argsort(-totals)[: len(field) // 2]
        field, totals = field[better], totals[better]
    table: Tables = ONE_HOT[field[0]]
    return table
