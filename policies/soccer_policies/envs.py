"""How a policy lays out its actions for any interface."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Runner


def laid_out(values: NDArray[Any], env: Any, runner: Runner, observation: Any) -> Any:
    """`values`, which are by game and agent, for the agents whose `observation` that is."""
    if isinstance(observation, Mapping):
        return {agent: values[0, runner.agents.index(agent)] for agent in observation}
    shape = tuple(np.shape(observation)[:-1])
    if not shape and hasattr(env, "agent_selection"):  # PettingZoo's AEC API shows one at a time.
        return values[0, runner.agents.index(env.agent_selection)]
    if math.prod(shape) != math.prod(values.shape[:2]):
        raise ValueError(f"Expected every agent's observation; got shape {np.shape(observation)}")
    return values.reshape(shape + values.shape[2:])
