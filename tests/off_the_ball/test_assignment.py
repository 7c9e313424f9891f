"""The compiled solver against SciPy's."""

import numba
import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from soccer_envs.sim.jit import OPTIONS
from soccer_envs.sim.records import new_records
from soccer_envs.skills.assignment import SIZE, UNMATCHED, Assignment, match_best, match_greedily

KINDS = {
    "dense": lambda rng, shape: rng.random(shape),
    "sparse": lambda rng, shape: rng.random(shape) * (rng.random(shape) < 0.25),
    "tied": lambda rng, shape: rng.integers(0, 3, shape) * 1.0,
    "wide apart": lambda rng, shape: 10.0 ** rng.integers(-4, 5, shape),
    "a product": lambda rng, shape: np.outer(rng.random(shape[0]), rng.random(shape[1])),
}


@numba.njit(**OPTIONS)
def compiled(problem, rows, columns):
    match_best(problem, rows, columns)


def solved(solver, weights, problem):
    rows, columns = weights.shape
    problem.weights.reshape(SIZE, SIZE)[:rows, :columns] = weights
    solver(problem, rows, columns)
    return problem.column_of[:rows].tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_the_total_is_scipys_at_every_shape(kind):
    rng, problem = np.random.default_rng(0), new_records(Assignment, 1)[0]  # Never cleared.
    for shape in list(np.ndindex(SIZE + 1, SIZE + 1)) * 5:
        weights = KINDS[kind](rng, shape)
        chosen = solved(compiled, weights, problem)
        pairs = [(row, column) for row, column in enumerate(chosen) if column != UNMATCHED]
        assert len({column for _, column in pairs}) == len(pairs)
        assert all(weights[pair] > 0.0 for pair in pairs)
        best = weights[linear_sum_assignment(weights, maximize=True)].sum()
        assert sum(weights[pair] for pair in pairs) == pytest.approx(best, rel=1e-12)


def test_greed_takes_the_heaviest_pair_and_loses_by_it():
    weights, problem = np.array([[5.0, 4.0], [3.0, 0.0]]), new_records(Assignment, 1)[0]
    assert solved(match_greedily, weights, problem) == [0, UNMATCHED]
    assert solved(match_best, weights, problem) == [1, 0]
