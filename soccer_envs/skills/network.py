"""One layer of a small neural network, for players that think inside a kernel."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Floats

Single = Annotated[float, np.float32]  # For a record's field. Twice as many fit a vector register.


def pack(weight: ArrayLike, bias: ArrayLike) -> NDArray[np.float32]:
    """A torch layer's tensors as `dense` takes them: a row for each input, then the biases."""
    return np.vstack([np.transpose(weight), bias]).astype(np.float32).ravel()


@jit
def dense(weights: Any, inputs: Floats, floor: float, out: Floats) -> None:
    """Inputs at or below `floor` are skipped. It is 0 for a ReLU, and otherwise minus infinity."""
    width = len(out)
    biases = weights[len(inputs) * width :]
    for column in range(width):
        out[column] = biases[column]
    for row in range(len(inputs)):
        value = inputs[row]
        if value > floor:
            line = weights[row * width :]
            for column in range(width):
                out[column] += value * line[column]
