"""Returns games to a snapshot. Everything is in the game record, so that is a checked copy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner.seeds import Seed, seeded
from soccer_envs.sim.records import check_records
from soccer_envs.tasks.definition import Task

# Set a branch's streams apart from one another.
DICE_SALT = np.uint64(0x5851F42D4C957F2D)
NOISE_SALT = np.uint64(0x14057B7EF767814F)


def as_bytes(records: NDArray[Any]) -> NDArray[np.uint8]:
    """A row for each record. NumPy would copy records field by field, which is far slower."""
    return np.ascontiguousarray(records).view(np.uint8).reshape(len(records), -1)


def restore_games(task: Task, games: NDArray[Any], snapshot: NDArray[Any], seed: Seed) -> None:
    """Fill `games`. Those that `seed` covers get futures of their own."""
    if not isinstance(snapshot, np.ndarray) or snapshot.dtype != games.dtype:
        raise TypeError(f"That is not a snapshot of task {task.name!r} with these options")
    if snapshot.shape not in ((1,), games.shape):
        raise ValueError(f"A snapshot must hold 1 or {len(games)} games; got {snapshot.shape}")
    check_records(task.game, snapshot)
    states = None if seed is None else seeded(seed, games["episodes"]["state"])
    as_bytes(games)[:] = as_bytes(snapshot)
    if states is not None:
        rows = [each is not None for each in seed] if np.iterable(seed) else slice(None)
        games["episodes"]["state"][rows] = states[rows]
        games["dice"]["state"][rows] = states[rows] ^ DICE_SALT
        games["world"]["noise"]["state"][rows] = states[rows] ^ NOISE_SALT
