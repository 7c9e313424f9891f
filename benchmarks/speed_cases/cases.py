"""The rows of the table of batches. A new door, device or peer is one more Case."""

import gc
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from shutil import which

import torch

from speed_cases import gpu, peers, stepping
from speed_cases.timing import Timing

CARTPOLE = "CartPole-v1"
VECTOR, FUSED, SB3, CUDA = "make_vec", "Runner.play", "sb3_vec_env", "make_vec, CUDA"
VMAS, VMAS_CUDA, NATIVE = "make_env", "make_env, CUDA", "scripts only"


@dataclass(frozen=True)
class Case:
    name: str
    door: str
    measure: Callable[[int, float], Timing]  # Given the batch's size and the seconds to take.
    threads: int = 1
    largest: int = 2**20  # Batch.
    longest: float = math.inf  # A batch is left out if one call would take more seconds.


Rates = dict[Case, dict[int, float]]  # Cycles a second, by batch.


def task_cases(task: str, threads: Sequence[int]) -> Iterator[Case]:
    for count in threads:
        yield Case(task, VECTOR, partial(stepping.vector, task, count), count)
    yield Case(task, SB3, partial(stepping.sb3, task, 1))
    # A call is a whole episode of every game, which for 65,536 matches would be half an hour.
    yield Case(task, FUSED, partial(stepping.fused, task, 1), longest=2.0)
    if torch.cuda.is_available():
        yield Case(task, CUDA, partial(gpu.vector, task))
    if task == "match":
        limited = partial(stepping.vector, task, 1, vision="limited")
        yield Case("match, limited vision", VECTOR, limited, largest=4096)


def peer_cases(installed: bool) -> Iterator[Case]:
    """`installed` says whether to time the two that come with the `peers` extra."""
    yield Case(CARTPOLE, VECTOR, peers.cartpole)
    for players in (1, 11):
        sides = f"{players}v{players}"
        if installed:  # At 11v11, VMAS is past its best batch long before a step takes seconds.
            vmas, robosoc2d = partial(peers.vmas, players), partial(peers.robosoc2d, players)
            yield Case(f"VMAS football {sides}", VMAS, vmas, longest=4.0)
            if torch.cuda.is_available():
                yield Case(f"VMAS football {sides}", VMAS_CUDA, partial(vmas, device="cuda"))
            yield Case(f"robosoc2d {sides}", NATIVE, robosoc2d, largest=1)
        if which("rcssserver"):
            yield Case(f"rcssserver {sides}", "UDP", partial(peers.rcssserver, players), largest=1)


def time_together(cases: Sequence[Case], batches: Sequence[int], seconds: float) -> Rates:
    """The cases take turns, so a slow spell of the machine hits all."""
    rates: Rates = {case: {} for case in cases}
    seconds_a_game = dict.fromkeys(cases, 0.0)
    for batch in sorted(batches):
        for case in cases:
            if batch <= case.largest and batch * seconds_a_game[case] <= case.longest:
                gc.collect()
                gc.freeze()  # Else a sweep of all that is imported lands in some cell.
                timing = case.measure(batch, seconds)
                rates[case][batch], seconds_a_game[case] = timing.rate, timing.seconds / batch
    return rates
