"""The arrays that kernels fill."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Autoreset(IntEnum):
    """When a finished game starts again; the three modes of Gymnasium's vector environments."""

    DISABLED = 0
    NEXT_STEP = 1
    SAME_STEP = 2


class Step(NamedTuple):
    """A batch's step. The first axis is the game, and a second one is the agent."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]  # The last axis is empty in a task without masks.
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    outcomes: NDArray[np.int8]
    cycles: NDArray[np.int32]
    finals: NDArray[np.float32]  # Last observations; written only where SAME_STEP resets a game.


class LookAhead(NamedTuple):
    """One cycle after each action. The first axis is the game and the second the action."""

    observations: NDArray[np.float32]
    rewards: NDArray[np.float32]
    outcomes: NDArray[np.int8]
    stamina_spent: NDArray[np.float32]
