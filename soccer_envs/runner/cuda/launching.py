"""Turns any template of the loop into a CUDA kernel with a thread for each game."""

import warnings
from functools import cache
from threading import Timer
from typing import Any

from numba import cuda

from soccer_envs.runner.compiler import callee
from soccer_envs.runner.disk_cache import announce, name_by_digest
from soccer_envs.sim.jit import renamed
from soccer_envs.tasks.definition import Task

BLOCK = 64  # A step needs many registers, so small blocks fill a multiprocessor best.
SLOW_START = 3.0  # Seconds. A kernel from the disk cache is ready sooner.

body: Any = None  # Every copy of `_each_game` has its own.


def _each_game(arguments: Any, games: int) -> None:
    row = cuda.grid(1)
    if row < games:
        body(*arguments, row, row + 1)


def kernel_source(template: Any, task: Task, signature: tuple[Any, ...]) -> Any:
    """The Python function that numba-cuda compiles."""
    namespace = dict(globals(), body=callee(template, task))
    return name_by_digest(renamed(_each_game, f"{template.__name__}_cuda", namespace), signature)


@cache
def compiled(template: Any, task: Task, signature: tuple[Any, ...], device: Any) -> Any:
    """Its types are fixed, which spares each launch the dispatch on them."""
    notice = Timer(SLOW_START, announce, [f"{template.__name__} of {task.name} for {device}"])
    notice.start()
    try:
        return cuda.jit(signature, cache=True)(kernel_source(template, task, signature))
    finally:
        notice.cancel()


def configured(kernel: Any, games: int, stream: int) -> Any:
    with warnings.catch_warnings():
        # The batch's size is the caller's choice. With colorama, the text begins with a style.
        warnings.filterwarnings("ignore", ".*Grid size")
        return kernel[-(-games // BLOCK), BLOCK, stream and cuda.external_stream(stream)]
