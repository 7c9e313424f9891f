"""Tests a count of successes against their probabilities."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

SIGMAS = 4.0
RARE = 1e-3


def count_fault(what: str, successes: int, probabilities: Sequence[float]) -> list[str]:
    """A description if the count is more than 4 standard deviations off, else nothing.

    One miss among a handful of near-certain tries is that far off too, so it must also be rare.
    """
    chances = np.asarray(probabilities, float)
    expected, deviation = chances.sum(), np.sqrt(np.sum(chances * (1.0 - chances)))
    if abs(successes - expected) <= SIGMAS * deviation:
        return []
    exact = reduce(np.convolve, ([1.0 - chance, chance] for chance in chances), np.ones(1))
    if min(exact[: successes + 1].sum(), exact[successes:].sum()) >= RARE:
        return []
    return [f"{successes} {what} succeeded, against {expected:.1f} ± {deviation:.1f} expected"]
