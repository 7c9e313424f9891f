"""Checks the candidates of a look-ahead, and runs its kernel."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from soccer_envs.runner import loop
from soccer_envs.runner.memory import require_memory
from soccer_envs.runner.results import LookAhead, new_look_ahead
from soccer_envs.runner.seating import action_space
from soccer_envs.runner.simulator import Driver, Simulator
from soccer_envs.tasks.definition import Continuous


def look_ahead(driver: Driver, games: int, seat: int, actions: ArrayLike | None) -> LookAhead:
    space, features = action_space(driver.task, [seat]), len(driver.task.features)
    if actions is None and not isinstance(space, Continuous):
        actions = np.broadcast_to(np.arange(int(space[0])), (games, int(space[0])))
    given: Any = actions if hasattr(actions, "ndim") else np.asarray(actions)
    if given.ndim < 2:
        raise ValueError("look_ahead needs a list of candidate actions, in a batch one a game")
    shape = games, given.shape[1]
    if isinstance(driver, Simulator):  # On a GPU the results take none of the host's memory.
        size = games * shape[1] * (4 * features + 18)
        require_memory(size, f"Looking ahead from {games:,} games")
    candidates = driver.checked_actions(given, shape, space, games)
    out = new_look_ahead(*shape, features, driver.empty)
    driver.run(loop.look_ahead, seat, candidates, driver.spare_games(), out)
    return out
