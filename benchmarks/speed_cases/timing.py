import time
from collections.abc import Callable


def seconds_per_call(call: Callable[[], object], seconds: float) -> float:
    """The mean wall time of `call` over about `seconds`, after one call that warms it up."""
    call()
    calls, burst, start = 0, 1, time.perf_counter()
    while True:
        for _ in range(burst):  # Reading the clock at every call would show in the fastest cases.
            call()
        calls, elapsed = calls + burst, time.perf_counter() - start
        if elapsed >= seconds:
            return elapsed / calls
        burst = min(2 * burst, 1 + int(calls * (seconds / elapsed - 1.0)))
