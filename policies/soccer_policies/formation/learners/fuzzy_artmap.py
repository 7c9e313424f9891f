"""The learner that Nemesis 2010 uses (section 4.1)."""

from typing import Any, Self

import numpy as np

from soccer_envs.extras import needs_extra
from soccer_policies.formation.compiled import CHOICE, SPAN
from soccer_policies.formation.learners.interface import (
    OWN_WEIGHTS,
    Points,
    Settings,
    grid,
    weighted,
)

with needs_extra("formation"):
    from artlib import FuzzyARTMAP, complement_code
    from artlib.optimized.backends.cpp.FuzzyART import FuzzyART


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
        return grid(input_box=(2.0, 12.0, 240.0), home_box=(0.3, 3.0, 12.0), own_weight=weights)

    def learn(self, inputs: Points, homes: Points) -> Self:
        if self._map is None:
            self._map = FuzzyARTMAP(_vigilance(self.input_box, inputs.shape[1]), CHOICE, 1.0)
        labels = self._homes.partial_fit(coded(homes)).labels_[-len(homes) :]
        self._map.partial_fit(coded(weighted(inputs, self.own_weight)), labels)
        return self

    def predict(self, inputs: Points) -> Points:
        labels = self._map.predict(coded(weighted(inputs, self.own_weight)))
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
