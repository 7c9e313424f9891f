"""Rankings by distance, against a stable sort."""

import numpy as np
import pytest

from soccer_envs.skills.chasing import NOBODY
from soccer_envs.tasks.nearest import MOST_RANKED, at_rank, ranking


@pytest.mark.parametrize("finite", range(12))
def test_a_ranking_is_a_stable_sort_of_the_finite_gaps(finite):
    dice = np.random.default_rng(finite)
    for size in (max(finite, 1), MOST_RANKED):
        gaps = np.full(size, np.inf)
        gaps[dice.choice(size, finite, replace=False)] = dice.integers(4, size=finite)  # With ties.
        expected = np.argsort(gaps, kind="stable")[:finite].tolist() + [NOBODY] * (12 - finite)
        assert [at_rank(ranking(gaps.tolist(), size), rank) for rank in range(12)] == expected
