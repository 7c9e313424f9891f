"""Checks actions before compiled code sees them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.tasks.definition import Continuous


def checked_actions(
    actions: ArrayLike, shape: tuple[int, int], space: NDArray[np.uint64] | Continuous
) -> NDArray[Any]:
    """`actions` as kernels take them. `space` gives the number of actions in each column."""
    given = np.asarray(actions)
    tail = (space.size,) if isinstance(space, Continuous) else ()
    if given.shape != shape + tail:
        raise ValueError(f"Actions must have shape {shape + tail}; got {given.shape}")
    if isinstance(space, Continuous):
        if given.dtype.kind not in "fiu":
            raise TypeError(f"Actions must be numbers; got {given.dtype}")
        if not np.isfinite(given).all():
            raise ValueError("Actions must be finite; got NaN or infinity")
        return np.ascontiguousarray(given.clip(-1.0, 1.0), np.float32)
    if given.dtype.kind not in "iu" and given.size:
        raise TypeError(f"Actions must be whole numbers; got {given.dtype}")
    whole = np.ascontiguousarray(given, np.int64)
    wrong = whole.view(np.uint64) >= space  # Negative numbers turn huge.
    if wrong.any():
        limit = np.broadcast_to(space, shape)[wrong][0]
        raise ValueError(f"An action must be from 0 to {limit - 1}; got {given[wrong][0]}")
    return whole
