"""Shares a batch between threads.

Kernels release the GIL and run on plain threads. Numba's own `prange` is avoided: under OpenMP it
kills forked children and resets torch's thread count, and its other layer aborts when two Python
threads call it.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numba

# Waking a thread and waiting for it cost up to 100 microseconds. This many simulated players, for
# each thread, repay that.
LEAST_WORK = 1000
# A kernel call costs a few microseconds. No piece of a batch is smaller than this many players.
LEAST_PIECE = 100


def available_threads() -> int:
    """The cores that this process may use, unless NUMBA_NUM_THREADS says otherwise."""
    return int(numba.config.NUMBA_NUM_THREADS)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool a process, as threads do not survive a fork."""
    return ThreadPoolExecutor(available_threads(), thread_name_prefix="soccer-envs")


@cache
def _pieces(rows: int, threads: int, least: int) -> tuple[tuple[int, int], ...]:
    """Ever smaller spans of rows, so that the threads finish together after few calls."""
    spans, start = [], 0
    while start < rows:
        stop = min(rows, start + max(least, (rows - start) // (2 * threads)))
        spans.append((start, stop))
        start = stop
    return tuple(spans)


def run_rows(
    kernel: Callable[..., None], arguments: tuple[Any, ...], rows: int, row_work: int, threads: int
) -> None:
    """Call `kernel(*arguments, start, stop)` over all rows, on up to `threads` threads."""
    if threads > 1:
        threads = min(threads, rows, rows * row_work // LEAST_WORK)
    if threads <= 1:
        kernel(*arguments, 0, rows)
        return
    # Whichever thread is free takes the next piece, so one that wakes late delays nobody.
    pieces = iter(_pieces(rows, threads, LEAST_PIECE // row_work + 1))

    def work() -> None:
        for start, stop in pieces:
            kernel(*arguments, start, stop)

    helpers = [_pool(os.getpid()).submit(work) for _ in range(threads - 1)]
    try:
        work()
    finally:
        work()  # An interrupt must not leave the batch half stepped.
        for helper in helpers:
            if not helper.cancel():
                helper.result()
