"""Checks actions before compiled code sees them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.tasks.definition import Continuous


def checked_actions(
    actions: ArrayLike,
    shape: tuple[int, ...],
    space: NDArray[np.uint64] | Continuous,
    rows: int = 1,
) -> NDArray[Any]:
    """`actions`, which must have `shape`, in `rows` rows as kernels take them.

    `space` gives the number of actions in each column. Kernels check nothing, so the result is
    always a copy: of the right dtype, contiguous, aligned and writable.
    """
    tail = (space.size,) if isinstance(space, Continuous) else ()
    try:
        given = np.asarray(actions)
    except ValueError:
        raise ValueError(f"Actions must have shape {shape + tail}; got unequal rows") from None
    if given.shape != shape + tail:
        if given.size or given.shape != shape:
            raise ValueError(f"Actions must have shape {shape + tail}; got {given.shape}")
        given = given.reshape(shape + tail)  # Without agents, one empty array suits every task.
    if isinstance(space, Continuous):
        if given.dtype.kind not in "fiu":
            raise TypeError(f"Actions must be numbers; got {given.dtype}")
        if np.count_nonzero(np.isfinite(given)) < given.size:
            raise ValueError("Actions must be finite; got NaN or infinity")
        return given.clip(-1.0, 1.0).astype(np.float32, order="C").reshape(rows, -1, space.size)
    if given.dtype.kind not in "iu" and given.size:
        raise TypeError(f"Actions must be whole numbers; got {given.dtype}")
    whole = given.astype(np.int64, order="C").reshape(rows, -1)
    wrong = whole.view(np.uint64) >= space  # Negative numbers turn huge.
    if np.count_nonzero(wrong):
        limit, culprit = np.broadcast_to(space, whole.shape)[wrong][0], given.flat[wrong.argmax()]
        raise ValueError(f"An action must be from 0 to {limit - 1}; got {culprit}")
    return whole
