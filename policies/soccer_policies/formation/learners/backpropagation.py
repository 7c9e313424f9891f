"""The conventional network, which Nemesis 2010 says that Fuzzy ARTMAP beats."""

import warnings
from typing import Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from soccer_policies.formation.learners.interface import Points, Settings, grid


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
        return grid(hidden=(6, 24), penalty=(1e-5, 0.03, 1.0))

    def learn(self, inputs: Points, homes: Points) -> Self:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self._network.fit(inputs / self.UNIT, homes / self.UNIT)
        return self

    def predict(self, inputs: Points) -> Points:
        return np.asarray(self.UNIT * self._network.predict(inputs / self.UNIT))
