"""Interpolation between examples, as in HELIOS's formations."""

from typing import Self

import numpy as np
from scipy.interpolate import LinearNDInterpolator, NearestNDInterpolator
from scipy.spatial import QhullError

from soccer_policies.formation.learners.interface import (
    OWN_WEIGHTS,
    Points,
    Settings,
    grid,
    weighted,
)


class Delaunay:
    """Linear within the triangles of all examples so far, and the nearest example outside them.

    With a `cell`, the examples in each square of that side are first averaged, against noise.
    """

    def __init__(self, cell: float, own_weight: float = 1.0) -> None:
        self.cell, self.own_weight = cell, own_weight
        self._seen: list[Points] = []

    @staticmethod
    def choices(own: bool) -> list[Settings]:
        return grid(cell=(0.0, 6.0, 15.0, 30.0), own_weight=OWN_WEIGHTS[::2] if own else (1.0,))

    def learn(self, inputs: Points, homes: Points) -> Self:
        self._seen.append(np.hstack([weighted(inputs, self.own_weight), homes]))
        rows, width = np.vstack(self._seen), inputs.shape[1]
        if self.cell:
            cells = np.unique(np.round(rows[:, :width] / self.cell), axis=0, return_inverse=True)[1]
            sums = np.array([np.bincount(cells, column) for column in rows.T]).T
            rows = sums / np.bincount(cells)[:, None]
        self._nearest = NearestNDInterpolator(rows[:, :width], rows[:, width:])
        try:
            self._linear = LinearNDInterpolator(rows[:, :width], rows[:, width:])
        except QhullError:  # Too few examples for a triangle, or all in a line.
            self._linear = self._nearest
        return self

    def predict(self, inputs: Points) -> Points:
        points = weighted(inputs, self.own_weight)
        inside = self._linear(points)
        return np.asarray(np.where(np.isnan(inside), self._nearest(points), inside))
