"""All that an SB3 model holds between two rollouts, besides its networks, as plain arrays.

SB3's own `save` is a pickle, and leaves out the games and the random generators.
"""

import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from soccer_envs.runner import Runner
from soccer_policies.tensor_files import Tensors, grouped, within

NUMBERS = ("num_timesteps", "_n_calls", "exploration_rate")  # The last two are DQN's.
ARRAYS = ("_last_obs", "_last_episode_starts")
REPLAY = ("observations", "next_observations", "actions", "rewards", "dones", "timeouts")


def layout_of(runner: Runner) -> int:
    """Games are kept as raw records, which only a release with the same fields can read."""
    return zlib.crc32(str(runner.games.dtype).encode())


def capture(model: Any, runner: Runner) -> tuple[Tensors, dict[str, Any]]:
    tensors = {name: getattr(model, name).copy() for name in ARRAYS}
    tensors["games"] = runner.snapshot().view(np.uint8)
    tensors["torch"] = torch.get_rng_state().numpy()
    values = {name: getattr(model, name) for name in NUMBERS if hasattr(model, name)}
    values["layout"] = layout_of(runner)
    values["numpy"] = np.random.get_state(legacy=False)  # noqa: NPY002 (SB3 draws from it)
    values["actions"] = model.action_space.np_random.bit_generator.state
    if replay := getattr(model, "replay_buffer", None):
        filled = {name: getattr(replay, name)[: replay.size()].copy() for name in REPLAY}
        tensors |= grouped("replay", filled)
        values["replay"] = replay.pos, replay.full
    return tensors, values


def return_to(model: Any, runner: Runner, tensors: Tensors, values: Mapping[str, Any]) -> None:
    runner.restore(tensors["games"].view(runner.games.dtype))
    vars(model).update({name: tensors[name].copy() for name in ARRAYS})
    vars(model).update({name: values[name] for name in NUMBERS if hasattr(model, name)})
    torch.set_rng_state(torch.tensor(tensors["torch"]))
    np.random.set_state(values["numpy"])  # noqa: NPY002
    model.action_space.np_random.bit_generator.state = values["actions"]
    if replay := getattr(model, "replay_buffer", None):
        (replay.pos, replay.full), filled = values["replay"], within(tensors, "replay")
        for name in REPLAY:
            getattr(replay, name)[: replay.size()] = filled[name]
