"""Times every task through every interface beside the peers, and prints Markdown.

Run it on a quiet machine, as it measures wall time. `pip install -e ".[peers]"` adds VMAS and
robosoc2d, and rcssserver is timed if it is on PATH.
"""

import platform
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from itertools import chain

import torch
import tyro
from rich.console import Console
from rich.progress import track

from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner.threads import available_threads
from soccer_policies.experiments.tables import markdown
from speed_cases import contests, costs, goals, stepping
from speed_cases.cases import CARTPOLE, Rates, peer_cases, task_cases, time_together


@dataclass(frozen=True)
class Settings:
    tasks: tuple[str, ...] = tuple(CATALOGUE)
    batches: tuple[int, ...] = (1, 16, 256, 4096, 65536)
    """Games in a batch."""
    threads: tuple[int, ...] = (available_threads(),)
    """The numbers of threads to time besides 1."""
    seconds: float = 0.3
    """How long each cell is timed."""
    passes: int = 2
    """How often the table of batches is timed. Each cell keeps its fastest."""
    rounds: int = 5
    """The same for single games, and for the comparisons with peers and between threads."""
    peers: bool = True
    cold: tuple[str, ...] = ("match",)
    """The tasks that are also started with an empty cache, which takes up to half a minute each."""


def show(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n{markdown(headings, rows)}", flush=True)


def progress(items: Sequence[object], what: str) -> Iterable:
    # Redrawing from a thread of its own would disturb the timings.
    return track(items, what, console=Console(stderr=True), transient=True, auto_refresh=False)


def rate(value: float) -> str:
    size, prefix = next(each for each in ((1e6, " M"), (1e3, " k"), (0, "")) if value >= each[0])
    return f"{float(f'{value / (size or 1):.3g}'):g}{prefix}"


def time_batches(settings: Settings) -> Rates:
    threads = sorted({1, *settings.threads})
    groups = [(list(task_cases(task, threads)), settings.batches) for task in settings.tasks]
    # Whatever batches are shown, a peer climbs the whole ladder, so that it is judged at its best.
    groups.append((list(peer_cases(settings.peers)), (*{*settings.batches, *Settings.batches},)))
    rates: Rates = {}
    for cases, ladder in progress(groups * settings.passes, "Batches"):
        for case, found in time_together(cases, ladder, settings.seconds).items():
            kept = rates.setdefault(case, {})
            kept |= {batch: max(rate, kept.get(batch, 0.0)) for batch, rate in found.items()}
    batches, rows = sorted(settings.batches), []
    for case, found in rates.items():
        cells = (rate(found[batch]) if batch in found else "" for batch in batches)
        rows.append((case.name, case.door, case.threads, *cells))
    headings = ("Task", "Through", "Threads", *(f"{batch:,}" for batch in batches))
    show("Cycles a second, by games in the batch", headings, rows)
    return rates


def time_contests(settings: Settings, rates: Rates) -> list[contests.Contest]:
    found = list(contests.against_peers(rates, settings.seconds, settings.rounds))
    rows = [
        (what, rate(ours.rate), f"{ours.batch:,}", rate(theirs.rate), f"{theirs.batch:,}")
        for what, ours, theirs, _ in found
    ]
    show("Beside the peers", ("What", "Ours", "At a batch of", "Theirs", "At a batch of"), rows)
    return found


def time_threads(settings: Settings, rates: Rates) -> list[contests.Scaling]:
    found = list(contests.of_threads(rates, settings.seconds, settings.rounds))
    rows = [
        (task, f"{batch:,}", threads, rate(alone), f"{shared / alone:.2f}", f"{apart / alone:.2f}")
        for task, batch, threads, alone, shared, apart in found
    ]
    headings = ("Task", "Batch", "Threads", "One thread", "Gain", "Gain with a batch for each")
    show("Threads", headings, rows)
    return found


def time_single_games(settings: Settings) -> goals.Steps:
    def least(door: Callable[[float], float]) -> float:
        return min(door(settings.seconds) for _ in range(settings.rounds))

    steps, rows = {}, []
    for task in progress(settings.tasks, "Single games"):
        doors = (
            partial(stepping.single, stepping.gymnasium_id(task)),
            partial(stepping.parallel, task),
            partial(stepping.aec, task),
        )
        steps[task] = tuple(map(least, doors))
        first, *others = (f"{each * 1e6:.1f}" for each in steps[task])
        runner = Runner(task, autoreset=stepping.Autoreset.SAME_STEP)
        cycles = stepping.sample(task, runner.autoreset)[1]
        rows.append((task, first, len(runner.agents), f"{cycles:.1f}", *others))
    steps[CARTPOLE] = (least(partial(stepping.single, CARTPOLE)),)
    rows.append((CARTPOLE, f"{steps[CARTPOLE][0] * 1e6:.1f}", "", "", "", ""))
    headings = ("Task", "gymnasium.make", "Agents in PettingZoo", "Cycles in their step")
    show("Microseconds a step of one game", (*headings, "parallel_env", "env (a round)"), rows)
    return steps


def time_start_up(settings: Settings) -> goals.Starts:
    starts, rows = {}, []
    for task in progress(settings.tasks, "Start-up"):
        (imported, warm, _), cold = costs.start_up(task), None
        if task in settings.cold:
            _, cold, announced = costs.start_up(task, cold=True)
            assert announced, f"{task} compiled without saying so"
        starts[task] = imported, warm, cold
        times = ("" if each is None else f"{each:.2f}" for each in starts[task])
        rows.append((task, f"{Runner(task).games.itemsize:,}", *times))
    headings = ("Task", "Bytes a game", "Import, s", "First step, s", "With an empty cache, s")
    show("State and start-up", headings, rows)
    return starts


def main(settings: Settings) -> None:
    missing = [name for name in ("vmas", "robosoc2d") if settings.peers and not find_spec(name)]
    if missing:
        raise SystemExit(f"{' and '.join(missing)}: install the peers extra, or pass --no-peers")
    torch.set_num_threads(1)
    packages = ["numba", "gymnasium", "torch"] + ["vmas", "robosoc2d"] * settings.peers
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    machine = f"{platform.system()} on {platform.machine()}, {available_threads()} cores"
    machine += f", {torch.cuda.get_device_name()}" if torch.cuda.is_available() else ""
    print(f"{machine}; Python {platform.python_version()}, {versions}")
    rates = time_batches(settings)
    beside_peers, scalings = time_contests(settings, rates), time_threads(settings, rates)
    steps, starts = time_single_games(settings), time_start_up(settings)
    every_goal = chain(
        goals.against_peers(beside_peers),
        goals.of_gpu(rates),
        goals.of_threads(scalings, rates),
        goals.of_doors(steps),
        goals.of_start_up(starts),
        goals.of_memory(settings.tasks),
        goals.of_watching(settings.tasks),
    )
    show(
        "Against our goals",
        ("What", "Measured", "Target", "Met"),
        map(goals.Goal.cells, every_goal),
    )


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
