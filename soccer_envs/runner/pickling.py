"""A runner's records as a pickle holds them: raw, so with their layout and a checksum."""

import zlib
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from soccer_envs.runner.snapshots import as_bytes
from soccer_envs.tasks.definition import Task

PICKLE_VERSION = 1


def packed(task: Task, records: Sequence[NDArray[Any]]) -> dict[str, Any]:
    memory = [as_bytes(each) for each in records]
    return {"layout": _layout(task, records), "memory": memory, "sums": _sums(memory)}


def unpack(task: Task, saved: dict[str, Any], records: Sequence[NDArray[Any]]) -> None:
    if saved["layout"] != _layout(task, records):
        raise ValueError(f"This was pickled with another version of task {task.name!r}")
    if saved["sums"] != _sums(saved["memory"]):
        raise ValueError(f"This pickle of task {task.name!r} is damaged")
    for own, memory in zip(records, saved["memory"], strict=True):
        as_bytes(own)[:] = memory


def _layout(task: Task, records: Sequence[NDArray[Any]]) -> tuple[Any, ...]:
    return PICKLE_VERSION, task.version, [(each.dtype, each.shape) for each in records]


def _sums(memory: Sequence[NDArray[Any]]) -> list[int]:
    return [zlib.crc32(each.data) for each in memory]
