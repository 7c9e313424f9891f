"""The ratios that the goals rest on. Both sides take turns for several rounds.

On a shared machine, a neighbour can take a third of the speed for seconds on end, but never adds
any. So each side is judged by its fastest round.
"""

import gc
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

from speed_cases import stepping
from speed_cases.cases import FUSED, NATIVE, VECTOR, VMAS, Rates
from speed_cases.timing import Timing, time_calls

Key = TypeVar("Key")

PAIRS = (
    (("hassle", VECTOR), ("VMAS football 1v1", VMAS), 10),
    (("match", VECTOR), ("VMAS football 11v11", VMAS), 15),
    (("match", VECTOR), ("robosoc2d 11v11", NATIVE), 15),
    (("match", FUSED), ("robosoc2d 11v11", NATIVE), 10),
)
LONGEST_STEP = 0.1  # Seconds. Threads are compared on the largest batch that is stepped within it.


class Best(NamedTuple):
    rate: float
    batch: int


class Contest(NamedTuple):
    what: str
    ours: Best
    theirs: Best
    target: float


class Scaling(NamedTuple):
    """Cycles a second. `apart` is what the cores can give: each thread has a batch to itself."""

    task: str
    batch: int
    threads: int
    alone: float
    shared: float
    apart: float


def fastest(entries: Mapping[Key, Callable[[], Timing]], rounds: int) -> dict[Key, float]:
    rates = dict.fromkeys(entries, 0.0)
    for _ in range(rounds):
        for key, measure in entries.items():
            gc.collect()
            rates[key] = max(rates[key], measure().rate)
    return rates


def against_peers(rates: Rates, seconds: float, rounds: int) -> Iterator[Contest]:
    """On one thread. Each side tries its best batch of the table, a quarter, and four times it."""
    cases = {(case.name, case.door): case for case in rates if case.threads == 1}
    pairs = [(ours, theirs, n) for ours, theirs, n in PAIRS if ours in cases and theirs in cases]
    entries = {}
    for side in dict.fromkeys(side for pair in pairs for side in pair[:2]):
        case = cases[side]
        batch = max(rates[case], key=rates[case].__getitem__)
        for tried in {max(1, batch // 4), batch, min(4 * batch, case.largest)}:
            entries[side, tried] = partial(case.measure, tried, seconds)
    best: dict[tuple[str, str], Best] = {}
    for (side, batch), rate in fastest(entries, rounds).items():
        best[side] = max(Best(rate, batch), best.get(side, Best(0.0, 0)))
    for ours, theirs, target in pairs:
        yield Contest(f"{ours[0]} ({ours[1]}) over {theirs[0]}", best[ours], best[theirs], target)


def of_threads(rates: Rates, seconds: float, rounds: int) -> Iterator[Scaling]:
    for case, found in rates.items():
        if case.threads > 1:
            quick = [batch for batch in found if case.threads * batch / found[batch] < LONGEST_STEP]
            task, batch = case.name, max(quick, default=min(found))
            entries = {
                "alone": partial(stepping.vector, task, 1, batch, seconds),
                "shared": partial(case.measure, batch, seconds),
                "apart": partial(_apart, task, case.threads, batch, seconds),
            }
            yield Scaling(task, batch, case.threads, **fastest(entries, rounds))


def _apart(task: str, threads: int, batch: int, seconds: float) -> Timing:
    steps = [stepping.vector_step(task, 1, batch) for _ in range(threads)]
    with ThreadPoolExecutor(threads) as pool:
        timings = pool.map(lambda each: time_calls(each[0], seconds, each[1]), steps)
        return Timing(sum(timing.rate for timing in timings), 1.0)
