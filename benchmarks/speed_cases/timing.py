import time
from collections.abc import Callable
from typing import NamedTuple

SLICES = 5


class Timing(NamedTuple):
    """The cycles that one call plays, and the seconds that it takes."""

    cycles: float
    seconds: float

    @property
    def rate(self) -> float:
        return self.cycles / self.seconds


def time_calls(
    call: Callable[[], object], seconds: float, played: Callable[[int], float] = float
) -> Timing:
    """Time `call` for about `seconds` of wall time, in a few slices, and give the middle one.

    `played` gives the cycles of the latest so many calls. The first call only warms up, unless it
    alone takes too long.
    """
    first = _time_slice(call, 0.0, played)
    if first.seconds >= 2 * seconds:
        return first
    count = min(SLICES, 1 + int(seconds / first.seconds))
    slices = [_time_slice(call, seconds / count, played) for _ in range(count)]
    return sorted(slices, key=lambda each: each.rate)[(count - 1) // 2]


def seconds_per_call(call: Callable[[], object], seconds: float) -> float:
    return time_calls(call, seconds).seconds


def _time_slice(
    call: Callable[[], object], seconds: float, played: Callable[[int], float]
) -> Timing:
    calls, burst, start = 0, 1, time.perf_counter()
    while True:
        for _ in range(burst):  # Reading the clock at every call would show in the fastest cases.
            call()
        calls, elapsed = calls + burst, time.perf_counter() - start
        if elapsed >= seconds:
            return Timing(played(calls) / calls, elapsed / calls)
        burst = min(2 * burst, 1 + int(calls * (seconds / elapsed - 1.0)))
