"""Shares a batch between threads.

Kernels release the GIL and run on a plain pool. Numba's own `prange` is avoided: under OpenMP it
kills forked children and resets torch's thread count, and its other layer aborts when two Python
threads call it.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any

import numba

# Waking a thread costs some 40 microseconds, which this many simulated players repay.
LEAST_WORK = 1500


def available_threads() -> int:
    """The cores that this process may use, unless NUMBA_NUM_THREADS says otherwise."""
    return int(numba.config.NUMBA_NUM_THREADS)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool a process, as threads do not survive a fork."""
    return ThreadPoolExecutor(available_threads(), thread_name_prefix="soccer-envs")


def run_rows(
    kernel: Callable[..., None], arguments: tuple[Any, ...], rows: int, row_work: int, threads: int
) -> None:
    """Call `kernel(*arguments, start, stop)` over all rows, in up to `threads` parts."""
    parts = min(threads, rows, rows * row_work // LEAST_WORK)
    if parts <= 1:
        kernel(*arguments, 0, rows)
        return
    pool = _pool(os.getpid())
    others = [
        pool.submit(kernel, *arguments, rows * part // parts, rows * (part + 1) // parts)
        for part in range(1, parts)
    ]
    try:
        kernel(*arguments, 0, rows // parts)
    finally:
        wait(others)
    for other in others:
        other.result()
