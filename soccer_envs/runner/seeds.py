"""From a caller's seeds to the states of the games' random streams."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.arguments import whole_number

Seed = int | Sequence[int | None] | None


def seeded(seed: Any, states: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The streams' states after seeding. None in a list leaves that game's as it is."""
    if isinstance(seed, (str, bytes)) or not (isinstance(seed, Sequence) or np.ndim(seed)):
        first = whole_number("seed", seed, 0) % 2**64
        return np.uint64(first) + np.arange(len(states), dtype=np.uint64)
    if len(seed) != len(states):
        raise ValueError(f"A list of seeds must have {len(states)} entries; got {len(seed)}")
    seeds = [
        state if each is None else whole_number("seed", each, 0) % 2**64
        for each, state in zip(seed, states, strict=True)
    ]
    return np.array(seeds, np.uint64)
