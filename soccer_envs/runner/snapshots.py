"""Snapshots. Everything is in the game record, so one is a copy, and is checked on its way back.

A caller may edit a snapshot within the declared ranges. But the whole numbers and flags in a task's
memory make up indices, and no range says which go together. So a checksum seals those.
"""

import zlib
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner.ranges import check_ranges
from soccer_envs.runner.seeds import Seed, seeded
from soccer_envs.sim.records import fields_of
from soccer_envs.tasks.definition import Game, Task

# Set a branch's streams apart from one another.
DICE_SALT = np.uint64(0x5851F42D4C957F2D)
NOISE_SALT = np.uint64(0x14057B7EF767814F)


def as_bytes(records: NDArray[Any]) -> NDArray[np.uint8]:
    """A row for each record. NumPy would copy records field by field, which is far slower."""
    return np.ascontiguousarray(records).view(np.uint8).reshape(len(records), -1)


def snapshot_of(task: Task, games: NDArray[Any]) -> NDArray[Any]:
    """A sealed copy of games that the task's own hooks have written."""
    snapshot = as_bytes(games).copy().view(games.dtype)[:, 0]
    snapshot["seal"] = _seals(task, snapshot)
    return snapshot


def restore_games(task: Task, games: NDArray[Any], snapshot: NDArray[Any], seed: Seed) -> None:
    """Fill `games`, or raise and leave them. Those that `seed` covers get futures of their own."""
    states = None if seed is None else seeded(seed, games["episodes"]["state"])
    _check(task, games, snapshot)
    as_bytes(games)[:] = as_bytes(snapshot)
    games["seal"] = 0
    if states is not None:
        rows = [each is not None for each in seed] if np.iterable(seed) else slice(None)
        games["episodes"]["state"][rows] = states[rows]
        games["dice"]["state"][rows] = states[rows] ^ DICE_SALT
        games["world"]["noise"]["state"][rows] = states[rows] ^ NOISE_SALT


def _check(task: Task, games: NDArray[Any], snapshot: NDArray[Any]) -> None:
    foreign = f"That is not a snapshot of task {task.name!r} with these options"
    if type(snapshot) not in (np.ndarray, np.memmap) or snapshot.dtype != games.dtype:
        raise TypeError(f"{foreign}. For one game of a snapshot, take a slice such as [3:4]")
    if snapshot.shape not in ((1,), games.shape):
        raise ValueError(f"A snapshot must hold 1 or {len(games)} games; got {snapshot.shape}")
    check_ranges(task.game, snapshot)
    players = snapshot["world"]["players"]
    for name in ("side", "unum", "goalie"):
        if (players[name] != [getattr(seat, name) for seat in task.seats]).any():
            raise ValueError(f"{foreign}: its players differ from the seats in their {name}")
    if (snapshot["seal"] != _seals(task, snapshot)).any():
        raise ValueError(
            f"{foreign}, as snapshot() gave it: indices in the task's memory have changed"
        )


def _seals(task: Task, games: NDArray[Any]) -> NDArray[np.uint32]:
    columns, masks, weights = _sealed_words(task.game, games.dtype)
    sums: NDArray[np.uint32] = (as_bytes(games).view(np.uint32)[:, columns] & masks) @ weights
    return sums + np.uint32(zlib.crc32(f"{task.name} {task.version}".encode()))


@cache
def _sealed_words(game: type, dtype: np.dtype[Any]) -> tuple[NDArray[Any], ...]:
    """The 32-bit words that hold sealed numbers, their bits, and an odd weight for each."""
    marked = np.zeros(1, dtype)
    for name, field in fields_of(game).items():
        if field.default is None and name not in fields_of(Game):
            _set_whole_numbers(marked[name])
    masks = as_bytes(marked).view(np.uint32)[0]
    columns = masks.nonzero()[0]
    weights = np.array([zlib.crc32(b"%d" % column) | 1 for column in columns], np.uint32)
    return columns, masks[columns], weights


def _set_whole_numbers(values: NDArray[Any]) -> None:
    if values.dtype.kind in "ib":
        values[...] = -1
    for name in values.dtype.names or ():
        _set_whole_numbers(values[name])
