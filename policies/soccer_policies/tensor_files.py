"""The container of weights and checkpoints: safetensors, with a description. It is no pickle."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from soccer_envs.catalogue import CATALOGUE, USER_TASKS
from soccer_policies.documents import parse_document, plain, to_json

FORMAT_VERSION = 1
KEY = "soccer_envs"  # Of the description, in the file's metadata.
FIELDS = {"task": str, "task_version": int, "settings": dict}
IMPOSTORS = {
    b"version https://git-lfs": "a Git LFS pointer: fetch its file with `git lfs pull`",
    b"PK\x03\x04": "a zip archive: unpack it, or convert an SB3 model with NetworkPolicy.from_sb3",
}

Tensors = dict[str, NDArray[Any]]


def encode(tensors: Tensors, about: Mapping[str, Any]) -> bytes:
    """The file for these arrays, stamped with the format's and the task's versions."""
    tensors = {name: np.asarray(values, order="C") for name, values in tensors.items()}
    stamped = plain({**about, "format": FORMAT_VERSION, "task_version": _version_of(about["task"])})
    stamped.pop("checksum", None)
    description = to_json({**stamped, "checksum": _checksum(tensors, stamped)})
    return safetensors.numpy.save(tensors, {KEY: description})


def read_tensors(path: Path) -> tuple[Tensors, dict[str, Any]]:
    """What was encoded, if it is intact and suits today's version of its task."""
    with path.open("rb") as raw:
        head = raw.read(64)
    for start, what in IMPOSTORS.items():
        if head.startswith(start):
            raise ValueError(f"{path} is {what}")
    try:
        with safe_open(path, "numpy") as file:
            about = parse_document((file.metadata() or {})[KEY], path, FORMAT_VERSION, FIELDS)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except KeyError:
        raise ValueError(f"{path} was not written by soccer-envs: it has no description") from None
    except (SafetensorError, TypeError, AttributeError) as error:  # NumPy lacks some of its types.
        raise ValueError(f"{path} is damaged, cut off or no safetensors file: {error}") from None
    task, then = about["task"], about["task_version"]
    if task not in CATALOGUE and task not in USER_TASKS:
        raise ValueError(f"{path} needs a newer soccer-envs, or its task {task!r:.40} registered")
    if then != (today := _version_of(task)):
        raise ValueError(f"{path} was made for {task} v{then}, but this release has v{today}")
    if "checksum" in about and about.pop("checksum") != _checksum(tensors, about):
        raise ValueError(f"{path} is damaged or was edited: its contents do not match its checksum")
    return tensors, about


def within(tensors: Tensors, group: str) -> Tensors:
    """Those named `group/NAME`, by NAME."""
    start = f"{group}/"
    return {name.removeprefix(start): it for name, it in tensors.items() if name.startswith(start)}


def grouped(group: str, tensors: Tensors) -> Tensors:
    return {f"{group}/{name}": values for name, values in tensors.items()}


def require_shapes(tensors: Tensors, shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Refuse all but exactly these tensors."""
    for name, shape in shapes.items():
        if name not in tensors:
            raise ValueError(f"the tensor {name!r} is missing")
        if tensors[name].shape != shape:
            raise ValueError(f"{name!r} must have shape {shape}; got {tensors[name].shape}")
    if spare := tensors.keys() - shapes.keys():
        raise ValueError(f"the tensor {min(spare)!r} does not belong")


def _checksum(tensors: Tensors, about: Mapping[str, Any]) -> int:
    """A copy that was stopped can have its full length, and zeros where the rest should be."""
    total = zlib.crc32(json.dumps(about, sort_keys=True).encode())
    for name in sorted(tensors):
        layout = f"{name} {tensors[name].dtype.str} {tensors[name].shape}"
        total = zlib.crc32(tensors[name].tobytes(), zlib.crc32(layout.encode(), total))
    return total


def _version_of(task: str) -> int:
    if task in CATALOGUE:
        return CATALOGUE[task].version
    if task not in USER_TASKS:
        raise ValueError(f"Task {task!r} is unknown: pass it to soccer_envs.register first")
    from soccer_envs.runner.options import build_task  # Loads the compiler.

    return build_task(USER_TASKS[task], {})[0].version
