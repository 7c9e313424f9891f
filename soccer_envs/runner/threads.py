"""Shares a batch between threads.

Kernels release the GIL and run on plain threads. Numba's own `prange` is avoided: under OpenMP it
kills forked children and resets torch's thread count, and its other layer aborts when two Python
threads call it.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from time import perf_counter
from typing import Any

import numba

# Waking a thread and waiting for it cost up to 100 microseconds. This much work for each repays it.
LEAST_SECONDS = 150e-6
# A kernel call costs a few microseconds, so no piece of a batch is shorter than this.
LEAST_PIECE_SECONDS = 20e-6
# While sharing gains nothing, as when other cores are busy, it is tried ever more rarely.
LONGEST_PAUSE = 32


def available_threads() -> int:
    """The cores that this process may use, unless NUMBA_NUM_THREADS says otherwise."""
    return int(numba.config.NUMBA_NUM_THREADS)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool a process, as threads do not survive a fork."""
    return ThreadPoolExecutor(available_threads(), thread_name_prefix="soccer-envs")


def _pieces(rows: int, threads: int, least: int) -> list[tuple[int, int]]:
    """Ever smaller spans of rows, so that the threads finish together after few calls."""
    spans, start = [], 0
    while start < rows:
        stop = min(rows, start + max(least, (rows - start) // (2 * threads)))
        spans.append((start, stop))
        start = stop
    return spans


class SharedKernel:
    """Calls `kernel(*arguments, start, stop)` over all rows, on as many threads as pay off.

    A step's cost differs a thousandfold between tasks, so each call is timed to plan the next.
    Rows are independent: the results are the same however they are shared.
    """

    def __init__(self, kernel: Callable[..., None], rows: int, threads: int) -> None:
        self.kernel, self._rows, self._threads = kernel, rows, min(threads, rows)
        self._seconds = rows * 1e-7  # On one thread. At first, a guess from the cheapest tasks.
        self._failures = self._pause = 0

    def __call__(self, *arguments: Any) -> None:
        started = perf_counter()
        if self._threads > 1 and self._seconds >= 2 * LEAST_SECONDS and self._pause <= 0:
            self._share(arguments, min(self._threads, int(self._seconds / LEAST_SECONDS)))
            gained = perf_counter() - started < self._seconds
            self._failures = 0 if gained else self._failures + 1
            self._pause = min(self._failures**2 // 2, LONGEST_PAUSE)
            return
        self._pause -= 1
        self.kernel(*arguments, 0, self._rows)
        self._seconds = perf_counter() - started

    def _share(self, arguments: tuple[Any, ...], threads: int) -> None:
        # Whichever thread is free takes the next piece, so one that wakes late delays nobody.
        least = 1 + int(self._rows * LEAST_PIECE_SECONDS / self._seconds)
        pieces = iter(_pieces(self._rows, threads, least))

        def work() -> None:
            started, done = perf_counter(), 0
            for start, stop in pieces:
                self.kernel(*arguments, start, stop)
                done += stop - start
            if done:
                estimates.append((perf_counter() - started) * self._rows / done)

        estimates: list[float] = []
        helpers = [_pool(os.getpid()).submit(work) for _ in range(threads - 1)]
        try:
            work()
        finally:
            try:
                work()  # An interrupt must not leave the batch half stepped.
            finally:  # Nor may a thread go on stepping it after a task's error.
                errors = [helper.exception() for helper in helpers if not helper.cancel()]
        for error in filter(None, errors):
            raise error
        self._seconds = min(estimates)
