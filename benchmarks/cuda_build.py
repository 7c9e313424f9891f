"""Compiles tasks to machine code for a GPU, and so needs only the cuda extra and not the GPU."""

import time
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import numba
import numpy as np
import tyro
from numba import cuda

from soccer_envs.catalogue import CATALOGUE
from soccer_envs.extras import import_extra
from soccer_envs.runner import Autoreset, Runner, loop
from soccer_envs.runner.cuda.launching import kernel_source
from soccer_envs.runner.results import new_look_ahead
from soccer_envs.tasks.definition import Continuous
from soccer_policies.experiments.tables import markdown


def build(runner: Runner, name: str, capability: tuple[int, int] = (9, 0)) -> tuple[str, bytes]:
    """The PTX and the cubin of the kernel that the CUDA driver would launch."""
    core, space, agents = import_extra("cuda.core", "cuda"), runner.action_space, len(runner.agents)
    actions: Any = np.zeros((1, agents), np.int64)
    if isinstance(space, Continuous):
        actions = np.zeros((1, agents, space.size), np.float32)
    arguments = {
        "reset": (np.ones(1, bool), runner.new_step()),
        "step": (actions, runner.new_step()),
        "look_ahead": (0, actions, runner.games, new_look_ahead(1, 1, 1, np.empty)),
    }[name]
    signature = numba.typeof((runner.games, runner.setups, *arguments)), numba.int64
    source = kernel_source(getattr(loop, name), runner.task, signature)
    gpu = SimpleNamespace(compute_capability=capability)
    with patch("numba.cuda.dispatcher.get_current_device", lambda: gpu):
        ptx, _ = cuda.compile_ptx(source, signature, cc=capability)
    options = core.LinkerOptions(arch="sm_{}{}".format(*capability))
    linker = core.Linker(core.ObjectCode.from_ptx(ptx.encode()), options=options)
    return ptx, linker.link("cubin").code


def main(tasks: tuple[str, ...] = tuple(CATALOGUE), kernels: tuple[str, ...] = ("step",)) -> None:
    """Print a row a kernel, built for an H100.

    Args:
        tasks: With their default options.
        kernels: Any of reset, step and look_ahead.
    """
    rows = []
    for task in tasks:
        for name in kernels:
            started = time.process_time()
            _, cubin = build(Runner(task, autoreset=Autoreset.SAME_STEP), name)
            rows.append((task, name, len(cubin) // 1024, f"{time.process_time() - started:.0f}"))
    print(markdown(("Task", "Kernel", "Machine code, KB", "CPU seconds"), rows))


if __name__ == "__main__":
    tyro.cli(main)
