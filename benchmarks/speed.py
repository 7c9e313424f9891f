"""Times every task through every interface beside the peers, and prints Markdown.

Run it on a quiet machine, as it measures wall time. `pip install -e ".[peers]"` adds VMAS and
robosoc2d, and rcssserver is timed if it is on PATH.
"""

import platform
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
from speed_cases import costs, goals, stepping
from speed_cases.cases import CARTPOLE, peer_cases, task_cases, time_together


@dataclass(frozen=True)
class Settings:
    tasks: tuple[str, ...] = tuple(CATALOGUE)
    batches: tuple[int, ...] = (1, 16, 256, 4096, 65536)
    """Games in a batch."""
    threads: tuple[int, ...] = tuple(sorted({1, available_threads()}))
    seconds: float = 0.3
    """How long each cell is timed."""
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


def time_batches(settings: Settings) -> goals.Rates:
    groups = [list(task_cases(task, settings.threads)) for task in settings.tasks]
    rates: goals.Rates = {}
    for cases in progress(groups, "Batches"):
        rates |= time_together(cases, settings.batches, settings.seconds)
    # Whatever batches are shown, a peer climbs the whole ladder, so that it is judged at its best.
    ladder = sorted({*settings.batches, *Settings.batches})
    rates |= time_together(list(peer_cases(settings.peers)), ladder, settings.seconds)
    batches, rows = sorted(settings.batches), []
    for case, found in rates.items():
        cells = (rate(found[batch]) if batch in found else "" for batch in batches)
        rows.append((case.name, case.door, case.threads, *cells))
    headings = ("Task", "Through", "Threads", *(f"{batch:,}" for batch in batches))
    show("Cycles a second, by games in the batch", headings, rows)
    return rates


def time_single_games(settings: Settings) -> goals.Steps:
    seconds, steps, rows = 2 * settings.seconds, {}, []
    for task in progress(settings.tasks, "Single games"):
        single = stepping.single(stepping.gymnasium_id(task), seconds)
        steps[task] = single, stepping.parallel(task, seconds), stepping.aec(task, seconds)
        first, *others = (f"{each * 1e6:.1f}" for each in steps[task])
        runner = Runner(task, autoreset=stepping.Autoreset.SAME_STEP)
        cycles = stepping.sample(task, runner.autoreset)[1]
        rows.append((task, first, len(runner.agents), f"{cycles:.1f}", *others))
    steps[CARTPOLE] = (stepping.single(CARTPOLE, seconds),)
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
    rates, steps, starts = (
        time_batches(settings),
        time_single_games(settings),
        time_start_up(settings),
    )
    every_goal = chain(
        goals.against_peers(rates),
        goals.of_gpu(rates),
        goals.of_threads(rates),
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
