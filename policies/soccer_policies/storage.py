"""Policies on disk: finding, checking, loading and saving them."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np

from soccer_envs.files import write_files
from soccer_policies.tensor_files import Tensors as Tensors
from soccer_policies.tensor_files import encode, read_tensors

WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
SHIPPED = Path(__file__).with_name("shipped")
MOST_BYTES = 256 * 2**20
LARGEST = float(np.finfo(np.float32).max)  # Policies compute in single precision.

# Each class has `restore(tensors, settings)`, which raises if they are not what it stored.
# A file names only its kind, never code to run.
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

Source = str | PathLike[str]


class Weights(NamedTuple):
    """A policy as it is stored."""

    kind: str
    task: str
    tensors: Tensors
    settings: Mapping[str, Any]

    def encoded(self, **provenance: Any) -> bytes:
        about = {"kind": self.kind, "task": self.task, "settings": dict(self.settings)}
        return encode(self.tensors, {**provenance, **about})


def save(
    folder: Source,
    kind: str,
    task: str,
    tensors: Tensors,
    settings: Mapping[str, Any],
    **provenance: Any,
) -> None:
    """Write a policy into `folder`. `provenance` is how it was made: command, seed, score."""
    path = Path(folder, WEIGHTS).expanduser()
    if path.with_name(CHECKPOINT).exists():
        raise FileExistsError(f"{folder} holds a training run: save to another folder")
    contents = Weights(kind, task, tensors, settings).encoded(**provenance)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_files({path: contents})


def describe(source: Source) -> dict[str, Any]:
    """What a policy's file says of it: its task and version, command, seed, score and settings."""
    return _read(_locate(source))[1]


def load(source: Source) -> Any:
    """The policy in a training run's folder or weights file, or the one shipped by that name."""
    tensors, about = _read(path := _locate(source))
    try:
        for name, values in tensors.items():
            if values.dtype.kind not in "iu" and values.dtype not in (np.float32, np.float64):
                raise ValueError(f"{name!r} may not be of type {values.dtype}")
            if not (np.abs(values) <= LARGEST).all():
                raise ValueError(f"{name!r} holds NaN or infinity")
        return resolve_name(KINDS[about["kind"]]).restore(tensors, about["settings"])
    except (LookupError, TypeError, ValueError, OverflowError, RuntimeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"{path} does not hold a whole {about['kind']} policy: {cause}") from None


def _read(path: Path) -> tuple[Tensors, dict[str, Any]]:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is too large for a policy, which has {MOST_BYTES >> 20} MiB")
    tensors, about = read_tensors(path)
    if "progress" in about and "kind" not in about:
        raise ValueError(f"{path} is a checkpoint. The policy is in {WEIGHTS}, once its run ends")
    if (kind := about.get("kind")) not in list(KINDS):
        raise ValueError(f"{path} holds no kind of policy that this release knows: {kind!r:.40}")
    return tensors, about


def _locate(source: Source) -> Path:
    shipped = {path.stem: path for path in SHIPPED.glob("[a-z]*.safetensors")}
    path = Path(source).expanduser()
    if (path / WEIGHTS).is_file():
        return path / WEIGHTS
    if isinstance(source, str) and source in shipped:
        return shipped[source]
    if path.is_file():
        return path
    if (path / CHECKPOINT).is_file():
        hint = "Its run may not have ended: go on with --resume"
    elif found := [*path.glob("[!.]*.safetensors"), *path.glob(f"*/{WEIGHTS}")]:
        hint = f"Did you mean {min(found)}?"  # Renamed, or unpacked into a folder of its own.
    else:
        hint = f"The shipped ones are {', '.join(sorted(shipped))}"
    raise FileNotFoundError(
        f"{source} is neither a folder with {WEIGHTS} nor a shipped policy. {hint}"
    )
