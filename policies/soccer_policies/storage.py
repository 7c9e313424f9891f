"""Policies on disk: tensors and a description in one safetensors file. Nothing is unpickled."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from soccer_envs.catalogue import CATALOGUE, USER_TASKS
from soccer_envs.files import replacing

FORMAT_VERSION = 1
WEIGHTS = "weights.safetensors"
SHIPPED = Path(__file__).with_name("shipped")

Tensors = dict[str, NDArray[Any]]

# Each class has `restore(tensors, settings)`. A file names only its kind, never code to run.
KINDS = {
    "dribbler": "soccer_policies.dribbler.policy:LearnedDribbler",
    "formation": "soccer_policies.formation.policy:LearnedFormation",
    "mental_simulation": "soccer_policies.mental_simulation.policy:MentalSimulation",
    "network": "soccer_policies.network:NetworkPolicy",
    "marking": "soccer_policies.marking.policy:MatchingMarker",
    "neuro_hassle": "soccer_policies.neuro_hassle.policy:NeuroHassle",
    "pass_tables": "soccer_policies.automata.policy:PassTables",
    "positioning": "soccer_policies.positioning.policy:PointWeigher",
}


def _version_of(task: str) -> int:
    if task in CATALOGUE:
        return CATALOGUE[task].version
    if task not in USER_TASKS:
        raise ValueError(f"Task {task!r} is unknown: pass it to soccer_envs.register first")
    from soccer_envs.runner.options import build_task  # Loads the compiler.

    return build_task(USER_TASKS[task], {})[0].version


def write_tensors(path: Path, tensors: Tensors, about: Mapping[str, Any]) -> None:
    """Store arrays with a description, stamped with the format's and the task's versions."""
    stamps = {"format": FORMAT_VERSION, "task_version": _version_of(about["task"])}
    data = safetensors.numpy.save(tensors, {"soccer_envs": json.dumps({**about, **stamps})})
    with replacing(path) as draft:
        draft.write_bytes(data)


def read_tensors(path: Path) -> tuple[Tensors, dict[str, Any]]:
    """What `write_tensors` stored, if it suits this release and today's version of its task."""
    try:
        with safe_open(path, "numpy") as file:
            about = json.loads((file.metadata() or {})["soccer_envs"])
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        version, task, task_version = about["format"], about["task"], about["task_version"]
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is damaged, or was not written by soccer-envs: {error}") from None
    if version != FORMAT_VERSION:
        raise ValueError(f"{path} needs a newer soccer-envs: format {version}")
    if task not in CATALOGUE and task not in USER_TASKS:
        raise ValueError(f"{path} needs a newer soccer-envs, or its task {task} to be registered")
    if task_version != (today := _version_of(task)):
        raise ValueError(
            f"{path} was made for {task} v{task_version}, but this release has v{today}"
        )
    return tensors, about


def save(
    folder: str | PathLike[str],
    kind: str,
    task: str,
    tensors: Tensors,
    settings: Mapping[str, Any],
    **provenance: Any,
) -> None:
    """Write a policy into `folder`. `provenance` is how it was made: command, seed, score."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    about = {"kind": kind, "task": task, "settings": dict(settings), **provenance}
    write_tensors(Path(folder, WEIGHTS), tensors, about)


def _locate(source: str | PathLike[str]) -> Path:
    shipped = {path.stem: path for path in SHIPPED.glob("*.safetensors")}
    path = Path(source)
    if (path / WEIGHTS).is_file():
        path = path / WEIGHTS
    elif isinstance(source, str) and source in shipped:
        path = shipped[source]
    elif not path.is_file():
        raise FileNotFoundError(
            f"{source} is neither a folder with {WEIGHTS} nor a shipped policy "
            f"({', '.join(sorted(shipped))})"
        )
    return path


def describe(source: str | PathLike[str]) -> dict[str, Any]:
    """What a policy's file says of it: its task and version, command, seed, score and settings."""
    return read_tensors(_locate(source))[1]


def load(source: str | PathLike[str]) -> Any:
    """The policy in a training run's folder or weights file, or the one shipped by that name."""
    path = _locate(source)
    tensors, about = read_tensors(path)
    if about.get("kind") not in KINDS:
        raise ValueError(f"{path} holds no policy of a kind that this release knows")
    try:
        return resolve_name(KINDS[about["kind"]]).restore(tensors, about["settings"])
    except (KeyError, TypeError, RuntimeError) as error:
        raise ValueError(f"{path} does not hold a whole {about['kind']} policy: {error}") from None
