"""Sets Stable-Baselines3 beside random play, the scripts and the papers' methods, on every task.

Runs whose results are in --folder are not repeated. So by default this trains nothing, and only
rebuilds the table and the learning curves from the committed results.
"""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tyro
from rich.console import Console
from rich.progress import track

from soccer_envs.arguments import require_known
from soccer_policies.baselines import figures, results
from soccer_policies.baselines.jobs import run_player
from soccer_policies.baselines.settings import BENCHMARKS
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import RunError


@dataclass(frozen=True)
class Arguments:
    tasks: tuple[str, ...] = tuple(BENCHMARKS)
    seeds: int = 5
    scale: float = 1.0
    """Multiplies every learner's budget. Needs a --folder of its own."""
    folder: Path = Path(__file__).parent / "results" / "baselines"
    """Keeps each run's result."""
    pictures: Path = Path("runs", "baselines")
    """Gets the learning curves."""
    address: str | None = None
    """Of a Ray cluster that is to do the runs."""


def scaled(player: Any, scale: float) -> Any:
    budgets = (name for name in ("steps", "episodes") if hasattr(player, name))
    return replace(player, **{it: max(1, round(scale * getattr(player, it))) for it in budgets})


def jobs_of(task: str, seeds: int, scale: float) -> dict[str, dict[str, Any]]:
    return {
        f"{task}/{name}-{seed}": {"task": task, "player": scaled(player, scale), "seed": seed}
        for name, player in BENCHMARKS[task].players.items()
        for seed in range(seeds)
    }


def main(arguments: Arguments) -> None:
    if not (arguments.tasks and 1 <= arguments.seeds <= 1000 and 0 < arguments.scale <= 10**4):
        raise RunError("Give some --tasks, 1 to 1000 --seeds, and a --scale above 0, up to 10000")
    jobs = {}
    for task in arguments.tasks:
        require_known(task, BENCHMARKS, "task")
        jobs |= jobs_of(task, arguments.seeds, arguments.scale)
    if arguments.address:
        run_jobs(run_player, jobs, arguments.folder, arguments.address)
    else:
        for name in track(jobs, "Runs", console=Console(stderr=True)):
            run_jobs(run_player, {name: jobs[name]}, arguments.folder)

    print(results.table(arguments.tasks, arguments.folder, arguments.seeds))
    rows = {task: results.rows(task, arguments.folder, arguments.seeds) for task in arguments.tasks}
    arguments.pictures.mkdir(parents=True, exist_ok=True)
    for axis in figures.AXES:
        path = arguments.pictures / f"baselines-{axis}.png"
        figures.learning_curves(rows, axis).savefig(path, dpi=80)
    print(f"The learning curves are in {arguments.pictures}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main(tyro.cli(Arguments, description=__doc__))
    except (RunError, ValueError, OSError) as error:
        sys.exit(f"Error: {error}")
