"""Times every task through every interface beside the peers, and prints Markdown.

Run it on a quiet machine: all figures are wall time. `pip install -e ".[peers]"` adds VMAS and
robosoc2d.
"""

import platform
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec

import torch
import tyro

from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner.threads import available_threads
from speed_cases import costs, peers, stepping

CARTPOLE = "CartPole-v1"
# Larger batches of VMAS at 11v11 take seconds a step and are no faster.
VMAS_MOST_PLAYERS = 11 * 16384


@dataclass(frozen=True)
class Settings:
    tasks: tuple[str, ...] = tuple(CATALOGUE)
    batches: tuple[int, ...] = (1, 16, 256, 4096, 16384, 65536)
    """Games in a batch."""
    threads: tuple[int, ...] = tuple(sorted({1, available_threads()}))
    seconds: float = 0.4
    """How long each cell is timed."""
    peers: bool = True
    thorough: bool = False
    """Also compile with an empty cache, and watch memory over 100 M steps."""


Rates = dict[tuple[str, str, int], dict[int, float]]  # By name, interface and threads; by batch.


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, labels: Iterable[str], figures: Iterable[object]) -> None:
    labels, figures = list(labels), list(figures)
    print(f"\n### {title}\n")
    row(*labels, *figures)
    row(*["---"] * len(labels), *["---:"] * len(figures))


def rate(value: float) -> str:
    size, prefix = next(each for each in ((1e6, " M"), (1e3, " k"), (0, "")) if value >= each[0])
    return f"{float(f'{value / (size or 1):.3g}'):g}{prefix}"


def time_batches(settings: Settings) -> Rates:
    rates: Rates = {}

    def measure(name: str, interface: str, threads: int, case, batches=settings.batches) -> None:
        found = {batch: case(batch=batch, seconds=settings.seconds) for batch in batches}
        rates[name, interface, threads] = found
        cells = (rate(found[batch]) if batch in found else "" for batch in settings.batches)
        row(name, interface, threads, *cells)

    columns = (f"{batch:,}" for batch in settings.batches)
    table("Cycles a second, by games in the batch", ("Task", "Through", "Threads"), columns)
    for task in settings.tasks:
        doors = {"make_vec": stepping.vector}
        if task == "match":
            doors["Runner, scripts only"] = stepping.scripted
        for door, case in doors.items():
            for threads in settings.threads:
                measure(task, door, threads, partial(case, task, threads=threads))
        measure(task, "sb3_vec_env", 1, partial(stepping.sb3, task, threads=1))
    measure(CARTPOLE, "make_vec", 1, peers.cartpole)
    for players in (1, 11) if settings.peers else ():
        batches = [batch for batch in settings.batches if players * batch <= VMAS_MOST_PLAYERS]
        size = f"{players}v{players}"
        measure(f"VMAS football {size}", "make_env", 1, partial(peers.vmas, players), batches)
        whole_matches = lambda batch, seconds, n=players: peers.robosoc2d(n, seconds)  # noqa: E731
        measure(f"robosoc2d {size}", "scripts only", 1, whole_matches, [1])
    return rates


def time_single_games(settings: Settings) -> dict[str, tuple[float, float]]:
    """Seconds a step through Gymnasium and through PettingZoo's parallel form."""
    figures = ("gymnasium.make", "Agents in PettingZoo", "parallel_env", "env (a round)")
    table("Microseconds a step of one game", ["Task"], figures)
    seconds = 2 * settings.seconds
    times = {CARTPOLE: (stepping.single(CARTPOLE, seconds), 0.0)}
    for task in settings.tasks:
        single = stepping.single(stepping.gymnasium_id(task), seconds)
        parallel, aec = stepping.parallel(task, seconds), stepping.aec(task, seconds)
        times[task], agents = (single, parallel), len(Runner(task).agents)
        row(task, f"{single * 1e6:.1f}", agents, f"{parallel * 1e6:.1f}", f"{aec * 1e6:.1f}")
    row(CARTPOLE, f"{times[CARTPOLE][0] * 1e6:.1f}", "", "", "")
    return times


def time_start_up(settings: Settings) -> None:
    figures = ["Bytes a game", "Import, s", "First step, s"]
    figures += ["First step with an empty cache, s"] * settings.thorough
    table("State and start-up", ["Task"], figures)
    for task in settings.tasks:
        times = list(costs.start_up(task))
        times += [costs.start_up(task, cold=True)[1]] if settings.thorough else []
        row(task, f"{Runner(task).games.itemsize:,}", *(f"{each:.2f}" for each in times))


def compare(settings: Settings, rates: Rates, times: dict[str, tuple[float, float]]) -> None:
    """Rates are compared at each one's best batch size."""
    table("Against the targets", ["What"], ["Measured", "Target", "Met"])

    def judge(what: str, value: float, target: float, form: str = "{:.2f}x", least: bool = True):
        met = value >= target if least else value <= target
        goal = f"{'at least' if least else 'at most'} {form.format(target).replace('.00', '')}"
        row(what, form.format(value), goal, "yes" if met else "no")

    best = {(name, door): max(it.values()) for (name, door, n), it in rates.items() if n == 1}
    for ours, theirs, target in (
        (("hassle", "make_vec"), ("VMAS football 1v1", "make_env"), 10),
        (("match", "make_vec"), ("VMAS football 11v11", "make_env"), 15),
        (("match", "make_vec"), ("robosoc2d 11v11", "scripts only"), 15),
        (("match", "Runner, scripts only"), ("robosoc2d 11v11", "scripts only"), 10),
    ):
        if ours in best and theirs in best:
            judge(f"{ours[0]} ({ours[1]}) over {theirs[0]}", best[ours] / best[theirs], target)
    for (name, door, threads), found in rates.items():
        if threads > 1 and (name, door) in best:
            gain, target = max(found.values()) / best[name, door], 0.9 if threads == 2 else 0.75
            judge(f"{name} ({door}), {threads} threads over 1", gain, target * threads)
    cartpole = times[CARTPOLE][0]
    if "match" in times:
        what = "Time of a match parallel_env step over CartPole's"
        judge(what, times["match"][1] / cartpole, 3, least=False)
    if "hassle" in times:
        what = "Time of a hassle gymnasium.make step over CartPole's"
        judge(what, times["hassle"][0] / cartpole, 0.5, least=False)
        share = costs.share_of_ppo("hassle", 1024)
        judge("Share of PPO's time in 1,024 hassle games", share, 0.05, "{:.1%}", least=False)
        if settings.thorough:
            growth = costs.memory_growth("hassle", 10**8) / 1e6
            judge("Memory growth over 100 M hassle steps", growth, 5, "{:.1f} MB", least=False)


def main(settings: Settings) -> None:
    missing = [name for name in ("vmas", "robosoc2d") if settings.peers and not find_spec(name)]
    if missing:
        raise SystemExit(f"{' and '.join(missing)}: install the peers extra, or pass --no-peers")
    torch.set_num_threads(1)
    packages = ["numba", "gymnasium", "torch"] + ["vmas", "robosoc2d"] * settings.peers
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    machine = f"{platform.system()} on {platform.machine()}, {available_threads()} cores"
    print(f"{machine}; Python {platform.python_version()}, {versions}")
    rates, times = time_batches(settings), time_single_games(settings)
    time_start_up(settings)
    compare(settings, rates, times)


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
