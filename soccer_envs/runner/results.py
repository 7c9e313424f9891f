"""The arrays that kernels fill."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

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


class Episodes(NamedTuple):
    """Whole episodes. The first axis is the episode, and the second the game."""

    outcomes: NDArray[np.int8]
    returns: NDArray[np.float64]  # A third axis is the seat.
    cycles: NDArray[np.int32]
    steps: NDArray[np.int32]


class LookAhead(NamedTuple):
    """One cycle after each action. The first axis is the game and the second the action."""

    observations: NDArray[np.float32]
    rewards: NDArray[np.float32]
    outcomes: NDArray[np.int8]
    stamina_spent: NDArray[np.float32]


def step_maker(
    games: int, agents: int, features: int, mask_size: int, autoreset: Autoreset, empty: Any
) -> Callable[[Any], Step]:
    """A function from a device's `empty` or `zeros` to a Step. It runs at every step."""
    by_agent = games, agents
    by_feature, by_action = (*by_agent, features), (*by_agent, mask_size)
    f32, f64, i8, i32, flag = (np.dtype(code) for code in ("f4", "f8", "i1", "i4", "?"))
    no_masks, no_finals = empty((*by_agent, 0), i8), empty((0, agents, features), f32)
    has_finals = autoreset == Autoreset.SAME_STEP

    def make(allocate: Any) -> Step:
        return Step(
            allocate(by_feature, f32),
            allocate(by_action, i8) if mask_size else no_masks,
            allocate(by_agent, f64),
            allocate(games, flag),
            allocate(games, flag),
            allocate(games, i8),
            allocate(games, i32),
            allocate(by_feature, f32) if has_finals else no_finals,
        )

    return make


def new_look_ahead(games: int, actions: int, features: int, empty: Any) -> LookAhead:
    return LookAhead(
        empty((games, actions, features), np.float32),
        empty((games, actions), np.float32),
        empty((games, actions), np.int8),
        empty((games, actions), np.float32),
    )
