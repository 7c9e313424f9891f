import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

SLICES = 5


class Timing(NamedTuple):
    """The cycles that one call plays, and the seconds that it takes."""

    cycles: float
    seconds: float

    @property
    def rate(self) -> float:
        return self.cycles / self.seconds


def seconds_per_call(call: Callable[[], object], seconds: float) -> float:
    """The wall time of `call`: the median of a few slices that together last about `seconds`.

    The first call warms up, unless it alone takes that long. Compile before timing.
    """
    start = time.perf_counter()
    call()
    first = time.perf_counter() - start
    if first >= 2 * seconds:
        return first
    slices = min(SLICES, 1 + int(seconds / first))
    return median(_mean_time(call, seconds / slices) for _ in range(slices))


def _mean_time(call: Callable[[], object], seconds: float) -> float:
    calls, burst, start = 0, 1, time.perf_counter()
    while True:
        for _ in range(burst):  # Reading the clock at every call would show in the fastest cases.
            call()
        calls, elapsed = calls + burst, time.perf_counter() - start
        if elapsed >= seconds:
            return elapsed / calls
        burst = min(2 * burst, 1 + int(calls * (seconds / elapsed - 1.0)))
