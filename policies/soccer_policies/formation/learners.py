"""Three ways to learn one player's home from the ball (x, y), and perhaps its own (x, y).

`learn` may be called again with new examples, and sees only those.
"""

import warnings
from itertools import product
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import LinearNDInterpolator, NearestNDInterpolator
from scipy.spatial import QhullError

from soccer_envs.extras import needs_extra
from soccer_policies.formation.compiled import CHOICE, SPAN

with needs_extra("formation"):
    from artlib import FuzzyARTMAP, complement_code
    from artlib.optimized.backends.cpp.FuzzyART import FuzzyART
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor

Points = NDArray[np.float64]
Settings = dict[str, Any]

OWN_WEIGHTS = (0.05, 0.3, 1.0)


class Learner(Protocol):
    def learn(self, inputs: Points, homes: Points) -> Self: ...
    def predict(self, inputs: Points) -> Points: ...


def _weighted(inputs: Points, own_weight: float) -> Points:
    """A metre of the player's own position counts as `own_weight` metres of the ball's."""
    return np.asarray(inputs * np.array([1.0, 1.0, own_weight, own_weight])[: inputs.shape[1]])


def _grid(**choices: tuple[Any, ...]) -> list[Settings]:
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


class Artmap:
    """Fuzzy ARTMAP with fast learning: boxes of inputs, each mapped to a box of homes.

    The two vigilances are given as the largest box that they allow: the sum of its sides.
    """

    def __init__(self, input_box: float, home_box: float, own_weight: float = 1.0) -> None:
        self.input_box, self.own_weight = input_box, own_weight
        # artlib's ARTMAP class joins these same two modules, but runs its search in Python.
        self._homes = FuzzyART(_vigilance(home_box, 2), CHOICE, 1.0)
        self._map: Any = None

    @staticmethod
    def choices(own: bool) -> list[Settings]:
        weights = OWN_WEIGHTS if own else (1.0,)
        return _grid(input_box=(2.0, 12.0, 240.0), home_box=(0.3, 3.0, 12.0), own_weight=weights)

    def learn(self, inputs: Points, homes: Points) -> Self:
        if self._map is None:
            self._map = FuzzyARTMAP(_vigilance(self.input_box, inputs.shape[1]), CHOICE, 1.0)
        labels = self._homes.partial_fit(coded(homes)).labels_[-len(homes) :]
        self._map.partial_fit(coded(_weighted(inputs, self.own_weight)), labels)
        return self

    def predict(self, inputs: Points) -> Points:
        labels = self._map.predict(coded(_weighted(inputs, self.own_weight)))
        return np.asarray(_boxes(self._homes.W).mean(axis=1)[labels])

    def categories(self) -> tuple[Points, Points]:
        """Each input box, as its low and high corner in weighted metres, and its home."""
        boxes = _boxes(self._map.module_a.W)
        labels = [self._map.map[category] for category in range(len(boxes))]
        return boxes, _boxes(self._homes.W).mean(axis=1)[labels]


def coded(points: Points) -> Points:
    return np.asarray(complement_code(np.clip(0.5 + points / SPAN, 0.0, 1.0)))


def _vigilance(box: float, dimensions: int) -> float:
    return max(0.0, 1.0 - box / (SPAN * dimensions))


def _boxes(weights: list[Points]) -> Points:
    low, high_complement = np.hsplit(np.array(weights), 2)
    return np.asarray(SPAN * (np.stack([low, 1.0 - high_complement], axis=1) - 0.5))


class Backpropagation:
    """One hidden layer of tanh units. L-BFGS follows the backpropagated gradient."""

    UNIT = 25.0  # Metres.

    def __init__(self, hidden: int, penalty: float, seed: int = 0) -> None:
        self._network = MLPRegressor(
            hidden_layer_sizes=(hidden,), activation="tanh", solver="lbfgs", alpha=penalty,
            max_iter=300, tol=1e-6, warm_start=True, random_state=seed,
        )  # fmt: skip

    @staticmethod
    def choices(own: bool) -> list[Settings]:
        return _grid(hidden=(6, 24), penalty=(1e-5, 0.03, 1.0))

    def learn(self, inputs: Points, homes: Points) -> Self:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self._network.fit(inputs / self.UNIT, homes / self.UNIT)
        return self

    def predict(self, inputs: Points) -> Points:
        return np.asarray(self.UNIT * self._network.predict(inputs / self.UNIT))


class Delaunay:
    """Linear within the triangles of all examples so far, and the nearest example outside them.

    With a `cell`, the examples in each square of that side are first averaged, against noise.
    """

    def __init__(self, cell: float, own_weight: float = 1.0) -> None:
        self.cell, self.own_weight = cell, own_weight
        self._seen: list[Points] = []

    @staticmethod
    def choices(own: bool) -> list[Settings]:
        return _grid(cell=(0.0, 6.0, 15.0, 30.0), own_weight=OWN_WEIGHTS[::2] if own else (1.0,))

    def learn(self, inputs: Points, homes: Points) -> Self:
        self._seen.append(np.hstack([_weighted(inputs, self.own_weight), homes]))
        rows, width = np.vstack(self._seen), inputs.shape[1]
        if self.cell:
            cells = np.unique(np.round(rows[:, :width] / self.cell), axis=0, return_inverse=True)[1]
            rows = (
                np.array([np.bincount(cells, it) for it in rows.T]).T / np.bincount(cells)[:, None]
            )
        self._nearest = NearestNDInterpolator(rows[:, :width], rows[:, width:])
        try:
            self._linear = LinearNDInterpolator(rows[:, :width], rows[:, width:])
        except QhullError:  # Too few examples for a triangle, or all in a line.
            self._linear = self._nearest
        return self

    def predict(self, inputs: Points) -> Points:
        points = _weighted(inputs, self.own_weight)
        inside = self._linear(points)
        return np.asarray(np.where(np.isnan(inside), self._nearest(points), inside))


METHODS: dict[str, Any] = {"artmap": Artmap, "backprop": Backpropagation, "delaunay": Delaunay}
