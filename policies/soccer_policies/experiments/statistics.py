"""Intervals, all at 95%."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def percent(self) -> str:
        return Estimate(100 * self.value, 100 * self.low, 100 * self.high).between()

    def between(self, digits: int = 1) -> str:
        """As in "78.6 (77.8-79.4)", with "to" where a dash would meet a minus sign."""
        value, low, high = (f"{it:.{digits}f}" for it in (self.value, self.low, self.high))
        return f"{value} ({low}{' to ' if self.low < -1e-9 else '-'}{high})"

    def plus_minus(self, digits: int = 2) -> str:
        return f"{self.value:.{digits}f} ± {(self.high - self.low) / 2:.{digits}f}"


def share(hits: ArrayLike) -> Estimate:
    """The share of true values, with Wilson's interval."""
    test = stats.binomtest(int(np.count_nonzero(hits)), int(np.size(hits)))
    low, high = test.proportion_ci(method="wilson")
    return Estimate(float(test.statistic), float(low), float(high))


def mean(samples: ArrayLike) -> Estimate:
    """The mean of independent samples, with Student's interval."""
    values = np.asarray(samples, np.float64)
    centre = float(values.mean())
    half = float(stats.t.ppf(0.975, values.size - 1) * stats.sem(values, axis=None))
    return Estimate(centre, centre - half, centre + half)
