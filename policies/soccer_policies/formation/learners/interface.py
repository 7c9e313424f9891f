"""What the learners have in common."""

from itertools import product
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Settings = dict[str, Any]

OWN_WEIGHTS = (0.05, 0.3, 1.0)  # Those that tuning tries.


class Learner(Protocol):
    """`learn` may be called again with new examples, and sees only those."""

    def learn(self, inputs: Points, homes: Points) -> Self: ...
    def predict(self, inputs: Points) -> Points: ...


def weighted(inputs: Points, own_weight: float) -> Points:
    """A metre of the player's own position counts as `own_weight` metres of the ball's."""
    return np.asarray(inputs * np.array([1.0, 1.0, own_weight, own_weight])[: inputs.shape[1]])


def grid(**choices: tuple[Any, ...]) -> list[Settings]:
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
