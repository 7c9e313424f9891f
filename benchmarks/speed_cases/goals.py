"""Holds the measurements against our targets."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import watching
from speed_cases import costs
from speed_cases.cases import CARTPOLE, CUDA, VECTOR, VMAS_CUDA, Rates
from speed_cases.contests import Contest, Scaling

Steps = dict[str, tuple[float, ...]]  # Seconds through gymnasium.make, parallel_env and env.
Starts = dict[str, tuple[float, float, float | None]]  # Seconds to import, warm step, cold step.

NOISE = 0.1  # The share by which two timings of the same thing may differ.


class Goal(NamedTuple):
    what: str
    value: float
    target: float
    form: str = "{:.2f}x"
    is_floor: bool = False

    def cells(self) -> tuple[str, ...]:
        met = self.value >= self.target if self.is_floor else self.value <= self.target
        target = self.form.format(self.target).replace(".00", "")
        bound = "at least" if self.is_floor else "at most"
        return self.what, self.form.format(self.value), f"{bound} {target}", "yes" if met else "no"


def against_peers(contests: Sequence[Contest]) -> Iterator[Goal]:
    for each in contests:
        yield Goal(each.what, each.ours.rate / each.theirs.rate, each.target, is_floor=True)


def of_gpu(rates: Rates) -> Iterator[Goal]:
    by_row = {(case.name, case.door): found for case, found in rates.items()}
    for task, sides, millions in (("hassle", "1v1", 1000), ("match", "11v11", 100)):
        ours, theirs = by_row.get((task, CUDA)), by_row.get((f"VMAS football {sides}", VMAS_CUDA))
        if ours:
            best = max(ours.values()) / 1e6
            yield Goal(
                f"{task} on the GPU; the target is an H100's", best, millions, "{:.0f} M", True
            )
        if ours and theirs:
            least = min(ours[batch] / theirs[batch] for batch in ours)
            yield Goal(
                f"{task} over VMAS on the GPU, least of all batches", least, 10, is_floor=True
            )


def of_threads(scalings: Sequence[Scaling], rates: Rates) -> Iterator[Goal]:
    alone = {
        case.name: it for case, it in rates.items() if (case.door, case.threads) == (VECTOR, 1)
    }
    for threads in sorted({each.threads for each in scalings}):
        gain, task = min(
            (it.shared / it.alone, it.task) for it in scalings if it.threads == threads
        )
        what = f"{threads} threads over 1, least of all tasks ({task})"
        yield Goal(what, gain, threads * (0.9 if threads == 2 else 0.75), is_floor=True)
        gain, task, batch = min(
            (rate / alone[case.name][batch], case.name, batch)
            for case, found in rates.items()
            if case.threads == threads
            for batch, rate in found.items()
        )
        what = f"{threads} threads over 1, least of all cells ({task}, {batch:,})"
        yield Goal(what, gain, 1.0 - NOISE, is_floor=True)


def of_doors(steps: Steps) -> Iterator[Goal]:
    cartpole = steps[CARTPOLE][0]
    if "match" in steps:
        yield Goal("A match parallel_env step over CartPole's", steps["match"][1] / cartpole, 3)
    if "hassle" in steps:
        yield Goal(
            "A hassle gymnasium.make step over CartPole's", steps["hassle"][0] / cartpole, 0.5
        )
        share = costs.share_of_ppo("hassle", 1024)
        yield Goal("Share of PPO's time in 1,024 hassle games", share, 0.05, "{:.1%}")


def of_start_up(starts: Starts) -> Iterator[Goal]:
    stages = ("Import", 0.5), ("First step", 1.5), ("First step with an empty cache", 30)
    for stage, (what, target) in enumerate(stages):
        if timed := [(it[stage], task) for task, it in starts.items() if it[stage] is not None]:
            yield Goal(
                f"{what}, slowest task timed ({max(timed)[1]})", max(timed)[0], target, "{:.2f} s"
            )


def of_memory(tasks: Sequence[str]) -> Iterator[Goal]:
    if "hassle" not in tasks:
        return
    ratio = costs.bytes_a_game("hassle", 65536) / costs.bytes_a_game("hassle", 4096)
    yield Goal("Memory a game in 65,536 hassle games over that in 4,096", ratio, 1.0 + NOISE)
    growth = costs.memory_growth("hassle", 10**8) / 1e6
    yield Goal("Memory growth over 100 M hassle steps", growth, 5, "{:.1f} MB")
    wait = costs.seconds_to_refuse("hassle", 10**12)
    yield Goal("Refusing more games than the machine can hold", wait, 0.1, "{:.3f} s")
    wait = costs.seconds_to_refuse_in_container("hassle", 10**5, limit=10**8)
    yield Goal("Refusing 100,000 duels under a container's limit of 100 MB", wait, 0.1, "{:.3f} s")


def of_watching(tasks: Sequence[str]) -> Iterator[Goal]:
    for task in sorted({"hassle", "match"} & set(tasks)):
        yield Goal(f"Stepping and drawing {task}", watching.live_rate(task), 300, "{:.0f}/s", True)
    if "match" in tasks:
        yield Goal("Reading the log of a 6,000-cycle match", watching.log_seconds(), 1, "{:.2f} s")
