"""What the runner needs of whatever advances its games."""

import re
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from soccer_envs.arguments import require_known
from soccer_envs.runner.results import Step
from soccer_envs.runner.simulator import Driver, Simulator
from soccer_envs.tasks.definition import Task

# The keywords that belong to each backend.
BACKEND_OPTIONS: dict[str, tuple[str, ...]] = {
    "sim": (),
    "server": ("server", "host", "port", "coach_port", "outside", "join_timeout"),
}


class Backend(Protocol):
    """Works in place on the runner's `games`. Arguments have been checked."""

    holds_all_state: bool
    """Whether the games are all there is, so that they can be restored and pickled."""
    extra_info: dict[str, NDArray[Any]]
    """What interfaces add to the latest step's info: one value a game under each key."""

    def reset(self, chosen: NDArray[np.bool_], out: Step) -> None:
        """Begin an episode in the chosen games, and write observations and masks for all."""

    def step(self, actions: NDArray[Any], out: Step) -> None:
        """Play every game up to its next decision, with the setup's autoreset and step limit."""

    def close(self) -> None: ...


def split_options(name: str, options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The backend's own options, and the others."""
    require_known(name, BACKEND_OPTIONS, "backend")
    if name != "server" and (stray := [key for key in BACKEND_OPTIONS["server"] if key in options]):
        raise ValueError(f'The option {stray[0]} needs backend="server"')
    own = {key: value for key, value in options.items() if key in BACKEND_OPTIONS[name]}
    return own, {key: value for key, value in options.items() if key not in own}


def open_driver(
    device: Any, backend: str, task: Task, games: NDArray[Any], setups: NDArray[Any], threads: int
) -> Driver:
    if (name := str(device)) == "cpu":
        return Simulator(task, games, setups, threads)
    if not re.fullmatch(r"cuda(:\d{1,3})?", name):
        raise ValueError(f'device must be "cpu", "cuda" or like "cuda:1"; got {device!r}')
    if backend != "sim":
        raise ValueError(f'backend="{backend}" runs only on device="cpu"')
    from soccer_envs.runner.cuda.simulator import CudaSimulator  # Loads torch.

    return CudaSimulator(task, games, setups, name)


def open_backend(name: str, simulator: Driver, options: Mapping[str, Any]) -> Backend:
    """The backend for the games of `simulator`, which also runs any backend's kernels."""
    if name == "sim":
        return simulator
    # By name, as the runner stands below the server and does not import it.
    server: Backend = resolve_name("soccer_envs.server.backend:ServerBackend")(simulator, **options)
    return server
